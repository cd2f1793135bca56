// Telling the person that a request failed.
import { ApiError } from "./api.js";
import { words } from "./words.js";

const SHOWN_FOR = 6000;
let timer;

export function describe(error) {
  if (!(error instanceof ApiError)) throw error;
  const { errors } = words();
  return errors[error.status] ?? errors.refused(error.message);
}

export const report = (error) => notify(describe(error));

export function notify(text) {
  const notice = document.getElementById("notice");
  notice.textContent = text;
  clearTimeout(timer);
  timer = setTimeout(() => notice.replaceChildren(), SHOWN_FOR);
}
