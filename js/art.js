// The table's three packs of cards, as SVG. The pictures are in art/, which the page draws too.

/** @import * as Api from "./art.js" */

import { cardBack, cardFace, suitIcon } from "./art/index.js";
import { ACTIONS, shared } from "./briscola.js";

const { refuse, shown, checkKeys, asCard } = shared;

/** @type {typeof Api.PACKS} */
export const PACKS = Object.freeze(["italian", "french", "spanish"]);

/** @param {Api.ArtOptions} options */
function packOf(options) {
  checkKeys(options, "the options object", [], ["pack"]);
  const { pack = PACKS[0] } = options;
  return PACKS.includes(pack) ? pack : refuse(`pack must be one of ${PACKS.join(", ")}, not ${shown(pack)}`);
}

/** @type {typeof Api.cardSvg} */
export const cardSvg = (card, options = {}) => cardFace(ACTIONS[asCard(card, "the card")], packOf(options));

/** @type {typeof Api.backSvg} */
export function backSvg(options = {}) {
  packOf(options);
  return cardBack();
}

/** @type {typeof Api.suitSvg} */
export function suitSvg(suit, options = {}) {
  const letter = typeof suit === "string" ? suit.trim().toUpperCase() : "";
  if (!/^[DHCS]$/.test(letter)) refuse(`a suit must be D, H, C or S, not ${shown(suit)}`);
  return suitIcon(letter, packOf(options));
}
