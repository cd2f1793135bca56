// Chiamata's moves and figures in the chosen language and pack.
import { preferences } from "../preferences.js";
import { suitName, theCard, words } from "../words.js";

export const text = () => words().chiamata;

/** A move's parts: "bid 2 at 65" has the `rank` 2 and the `target` 65, and "call H" the `suit` H. */
export function partsOf(move) {
  const [verb, first, , target] = move.split(" ");
  return verb === "call" ? { suit: first } : { rank: first, target };
}

const rankName = (rank) => words().ranks[preferences.deck][rank];

/** As a button or a seat shows it: "Pass", "Re", "7" or "2 at 65". */
export function shortMove(move) {
  const { rank, target, suit } = partsOf(move);
  if (target) return text().twoAt(target);
  if (/\d/.test(rank)) return rank;
  const name = suit ? suitName(suit) : rank ? rankName(rank) : text().pass;
  return name[0].toUpperCase() + name.slice(1);
}

/** The kind of a move, which picks its verb, and the verb's object: "bid" and "the Re". */
export function deedOf(move) {
  const { rank, target, suit } = partsOf(move);
  if (move === "pass") return ["pass"];
  if (suit) return ["call", suitName(suit)];
  if (rank) return ["bid", words().the(target ? text().twoAt(target) : rankName(rank))];
  return ["play", theCard(move)];
}

/** "East bids the Re." */
export function told(who, move) {
  const [kind, object] = deedOf(move);
  return kind === "play" ? words().says.plays(who, object) : words().says[kind](who, object);
}

/** "Expert would bid the Re" */
export function expertWould(move) {
  const [kind, object] = deedOf(move);
  return kind === "play" ? words().says.wouldPlay(object) : text().would[kind](object);
}
