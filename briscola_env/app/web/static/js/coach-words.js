// The text of the review, the list of matches and the personal record, in the chosen language.
import { preferences } from "./preferences.js";
import en from "./text/coach-en.js";
import it from "./text/coach-it.js";
import { percent } from "./words.js";

export const COACH_LANGUAGES = { en, it };

export const coachWords = () => COACH_LANGUAGES[preferences.language];

/** Such as "+12%" or "−3%". */
export function signedPercent(change) {
  const size = percent(Math.abs(change));
  return size === "0%" ? size : (change < 0 ? "−" : "+") + size;
}
