// Cards left: the whole deck, with the played cards faded.
import { RANKS, SUITS, cardElement } from "./cards.js";
import { confirmed, openDialog } from "./dialog.js";
import { el, refill } from "./dom.js";
import { cardName, suitName, words } from "./words.js";

/** Whether to go ahead. The person is asked first if looking now would mark the match. */
export async function acceptsMark({ phase, assisted }) {
  return phase !== "your_turn" || assisted || confirmed(words().cardsLeft.warning, words().cardsLeft.look);
}

const deck = el("div", { class: "deck" });

export function openCardsLeft(played) {
  if (document.querySelector("dialog")) return;
  openDialog("cards-left", () => [words().cardsLeft.title, el("p", { class: "muted" }, words().cardsLeft.explanation), deck]);
  updateCardsLeft(played);
}

/** Play goes on behind it while it is open. */
export function updateCardsLeft(played) {
  if (!deck.isConnected) return;
  const marked = (card) => ({ class: "card played", "aria-label": words().cardsLeft.played(cardName(card)) });
  const picture = (card) => cardElement(card, played.includes(card) ? marked(card) : {});
  const row = (suit) => el("div", { role: "group", "aria-label": suitName(suit) }, RANKS.map((rank) => picture(rank + suit)));
  refill(deck, SUITS.map(row));
}
