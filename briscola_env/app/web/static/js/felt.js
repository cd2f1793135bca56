// Draws a scene from the server: the seats, the stock and the trick.
import { cardElement } from "./cards.js";
import { classes, el, refill } from "./dom.js";
import { trumpBadge } from "./guide.js";
import { PERSON, placeOf, roleOf } from "./seats.js";
import { agentName, cardName, percent, seatName, words } from "./words.js";

export const feltElement = () => el("div", { class: "felt", tabindex: -1 });

/**
 * `extras` may hold `onPlay(card)` if the person's cards can be played, `onEarlyPlay(card)` for when they cannot,
 * and `advice` of {chances, best, played} to label them.
 */
export function drawFelt(felt, match, scene, extras = {}) {
  felt.dataset.seats = scene.hands.length;
  const [own, ...others] = scene.hands.map((_, seat) => seatElement(match, scene, seat, extras));
  refill(felt, stockElement(scene), others, trickElement(match, scene), own);
}

function seatElement(match, scene, seat, extras) {
  const hand = scene.hands[seat];
  const isOpen = hand.some(Boolean);
  const note = seat !== PERSON && noteOn(match, scene, seat);
  const plate = el(
    "div",
    { class: "plate" },
    el("b", {}, seatName(seat, match)),
    note && el("small", {}, note),
    seat === scene.dealer && el("span", { class: "dealer" }, words().dealer),
  );
  const cards = hand.map((card, index) =>
    el(
      "div",
      { class: "slot", style: { "--from-middle": index - (hand.length - 1) / 2 } },
      seat === PERSON ? ownCard(card, extras) : cardElement(card, { "data-back": !card && `${seat}-${index}` }),
    ),
  );
  const state = { "on-turn": seat === scene.turn, taker: seat === scene.taker, ours: seat % 2 === 0, open: isOpen, away: match.seats?.[seat].away && !match.seats[seat].handed_over };
  return el(
    "div",
    { class: classes(`seat ${placeOf(seat, scene)}`, state), "data-seat": seat, role: "group", "aria-label": seatName(seat, match) },
    plate,
    el("div", { class: "hand" }, cards),
  );
}

/** What stands beside a seat's name: the computer's level, or how things are with a friend. */
function noteOn(match, scene, seat) {
  const isPartner = roleOf(seat, scene) === "partner";
  const { away, handed_over: isHandedOver } = match.seats?.[seat] ?? {};
  if (!match.names?.[seat] || isHandedOver) return agentName(isPartner ? match.partner : match.opponent);
  return away ? words().friends.away : isPartner && words().friends.partner;
}

function ownCard(card, { onPlay, onEarlyPlay, advice }) {
  const chance = advice?.chances[card];
  const marks = { best: card === advice?.best, chosen: card === advice?.played };
  const label = chance === undefined ? cardName(card) : words().withChance(cardName(card), percent(chance));
  const attributes = {
    id: `card-${card}`,
    class: classes("card", marks),
    "aria-label": label,
    "aria-disabled": !onPlay && "true",
    onclick: ({ detail }) => detail < 2 && (onPlay || onEarlyPlay)?.(card),
  };
  return [
    cardElement(card, attributes, "button"),
    chance !== undefined && el("span", { class: classes("chance", marks), "aria-hidden": "true" }, percent(chance)),
  ];
}

function stockElement({ stock, face_up: faceUp, trump }) {
  return el(
    "div",
    { class: "stock", role: "group", "aria-label": words().stock(stock) },
    el(
      "div",
      { class: "pile", style: { "--depth": Math.ceil(stock / 8) } },
      faceUp && cardElement(faceUp, { class: "card face-up", "aria-label": words().faceUp(cardName(faceUp)) }),
      stock > 0 && cardElement(null, { class: "card top-card" }),
      el("span", { class: "count", "aria-hidden": "true" }, stock),
    ),
    trumpBadge(trump),
  );
}

function trickElement(match, scene) {
  const cards = scene.trick.map(({ seat, card }) =>
    cardElement(card, {
      class: classes(`card from-${placeOf(seat, scene)}`, { winning: seat === scene.taker }),
      "aria-label": `${seatName(seat, match)}: ${cardName(card)}`,
    }),
  );
  return el("div", { class: "trick", role: "group", "aria-label": words().onTable }, cards);
}
