// The page's text, in the chosen language.
import { preferences } from "./preferences.js";
import { whoIs } from "./seats.js";
import en from "./text/en.js";
import es from "./text/es.js";
import it from "./text/it.js";

export const LANGUAGES = { en, it, es };

export const words = () => LANGUAGES[preferences.language];

export const suitName = (suit) => words().suits[preferences.deck][suit];

export const cardName = ([rank, suit]) => words().card(words().ranks[preferences.deck][rank], suitName(suit));

export const theCard = (card) => words().the(cardName(card));

/** The rank that a move such as "x7" swaps for the face-up card, or null if the move is a card. */
export const swappedRank = (move) => (move[0] === "x" ? move[1] : null);

/** "Expert would play the ace of cups", or "... swap the 7". */
export const expertWould = (move) =>
  swappedRank(move) ? words().says.wouldSwap(swappedRank(move)) : words().says.wouldPlay(theCard(move));

/** A level's name is translated; a host's checkpoint keeps its own. */
export const agentName = (name) => (Object.hasOwn(words().levels, name) ? words().levels[name] : name);

export function seatName(seat, match) {
  const who = whoIs(seat, match);
  return who.name ?? words().seats[who];
}

export const percent = (chance) => `${Math.round(chance * 100)}%`;

export const decimal = (value, options) => value.toLocaleString(preferences.language, { maximumFractionDigits: 2, ...options });

export const signed = (value, digits = 0) =>
  decimal(value, { signDisplay: "exceptZero", minimumFractionDigits: digits, maximumFractionDigits: digits }).replace("-", "−");

/** A move's figure in a hint or a verdict: a chance of winning, or Chiamata's game points. Null if it has none. */
export function figureOf({ chances, values }, move) {
  if ((chances ?? values)[move] === undefined) return null;
  return chances ? percent(chances[move]) : gamePoints(values[move]);
}

/** Two digits, which is what fits on one of eight cards. */
export const gamePoints = (value) => signed(value, Math.abs(value) < 9.95 ? 1 : 0);

export const listOf = (names) => new Intl.ListFormat(preferences.language).format(names);
