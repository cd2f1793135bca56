// The text of the review, the list of matches and the personal record, in the chosen language.
import { preferences } from "./preferences.js";
import en from "./text/coach-en.js";
import es from "./text/coach-es.js";
import it from "./text/coach-it.js";

export const COACH_LANGUAGES = { en, it, es };

export const coachWords = () => COACH_LANGUAGES[preferences.language];
