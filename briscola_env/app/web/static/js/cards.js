// Cards and suits as elements.
import { cardBack, cardFace, suitIcon } from "../art/index.js";
import { el } from "./dom.js";
import { preferences } from "./preferences.js";
import { cardName, suitName } from "./words.js";

export const SUITS = [..."DHCS"];
export const RANKS = [..."A3KQJ76542"];

const pictures = new Map();

/** A card's picture, or a back for null. `attributes` may add to it, or make it another kind of control. */
export function cardElement(card, attributes = {}, tag = "span") {
  const picture = pictureOf(card ? cardFace : cardBack, card);
  const label = card ? { role: tag === "span" && "img", "aria-label": cardName(card) } : { "aria-hidden": "true" };
  return el(tag, { class: "card", "data-card": card, ...label, ...attributes }, picture);
}

export const suitElement = (suit) =>
  el("span", { class: "suit", role: "img", "aria-label": suitName(suit) }, pictureOf(suitIcon, suit));

/** An image, which the browser parses once. Inline SVG would be hundreds of nodes to lay out at every move. */
function pictureOf(draw, subject) {
  const key = `${preferences.deck} ${subject}`;
  if (!pictures.has(key)) {
    const src = `data:image/svg+xml,${encodeURIComponent(draw(subject, preferences.deck))}`;
    pictures.set(key, el("img", { src, alt: "", draggable: "false", decoding: "sync" }));
  }
  return pictures.get(key).cloneNode();
}
