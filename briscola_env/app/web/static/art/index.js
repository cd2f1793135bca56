// Card art as SVG markup, for the French, the Italian and the Spanish deck.
import { back } from "./back.js";
import { frenchFace } from "./french.js";
import { pip } from "./french-suits.js";
import { italianFace } from "./italian.js";
import { ITALIAN_ICONS } from "./italian-suits.js";
import { spanishFace } from "./spanish.js";
import { svg } from "./svg.js";

const DECKS = new Map([
  ["french", { face: frenchFace, icon: pip }],
  ["italian", { face: italianFace, icon: (suit) => ITALIAN_ICONS[suit] }],
  ["spanish", { face: spanishFace, icon: (suit) => ITALIAN_ICONS[suit] }],
]);

function deckNamed(name) {
  if (!DECKS.has(name)) throw new RangeError(`unknown deck: ${name}`);
  return DECKS.get(name);
}

/** The face of `card` (rank then suit, such as "AS") in the "french", "italian" or "spanish" deck. */
export function cardFace(card, deck) {
  if (!/^[24567JQK3A][DHCS]$/.test(card)) throw new RangeError(`unknown card: ${card}`);
  return deckNamed(deck).face(card[0], card[1]);
}

/** The back that all decks share. */
export function cardBack() {
  return back();
}

/** A square icon for `suit` ("D", "H", "C" or "S"), to be shown on a light ground. */
export function suitIcon(suit, deck) {
  if (!/^[DHCS]$/.test(suit)) throw new RangeError(`unknown suit: ${suit}`);
  return svg("-52 -52 104 104", deckNamed(deck).icon(suit));
}
