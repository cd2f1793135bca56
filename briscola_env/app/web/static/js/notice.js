// Telling the person that a request failed, or that the server has gone quiet.
import { ApiError, hasServer } from "./api.js";
import { words } from "./words.js";

const SHOWN_FOR = 6000;
const stalled = new Set();
let timer;

/** The words for a refusal's code or status. The server's own are in English, and meant for its host. */
export const wordsFor = (...causes) => causes.map((cause) => words().errors[cause] ?? words().site.errors[cause]).find(Boolean) ?? words().errors.other;

export function describe(error) {
  if (!(error instanceof ApiError)) throw error;
  return wordsFor(error.code, error.status);
}

export const report = (error) => notify(describe(error));

export function notify(text) {
  const notice = document.getElementById("notice");
  notice.textContent = text;
  clearTimeout(timer);
  timer = setTimeout(dismissNotice, SHOWN_FOR);
}

export const dismissNotice = () => document.getElementById("notice").replaceChildren();

addEventListener("stall", ({ detail: { subject, isStalled } }) => {
  if (isStalled) stalled.add(subject);
  else stalled.delete(subject);
  const [sign, text] = [document.getElementById("stalled"), stalled.size ? (hasServer() ? words() : words().site).stalled : ""];
  if (sign.textContent !== text) sign.textContent = text;
});
