// The coach's sentences. The server words them in each language, and leaves gaps for cards and seats.
import { preferences } from "./preferences.js";
import { whoIs } from "./seats.js";
import { coachWords } from "./coach-words.js";
import { theCard } from "./words.js";

/** A reason or a swing's event as text, or "" for null. Only a swing needs `match`. */
export function reasonText(sentence, match) {
  if (!sentence) return "";
  function subject(seat) {
    const who = whoIs(seat, match);
    return who.name ?? coachWords().subjects[who];
  }
  const named = (_, gap) => (gap.length === 1 ? subject(Number(gap)) : theCard(gap));
  const text = sentence.text[preferences.language].replace(/\{(\w\w?)\}/g, named);
  return text[0].toUpperCase() + text.slice(1);
}
