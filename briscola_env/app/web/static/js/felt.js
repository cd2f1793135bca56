// Draws a scene from the server: the seats, the stock and the trick.
import { cardElement } from "./cards.js";
import { classes, el, refill } from "./dom.js";
import { trumpBadge } from "./guide.js";
import { PERSON, placeOf, roleOf } from "./seats.js";
import { agentName, cardName, figureOf, seatName, words } from "./words.js";

export const feltElement = () => el("div", { class: "felt", tabindex: -1 });

/**
 * `extras` may hold `onPlay(card)` if the person's cards can be played, `onEarlyPlay(card)` for when they cannot,
 * and `advice` of {chances or values, best, played} to label them.
 */
export function drawFelt(felt, match, scene, extras = {}) {
  felt.dataset.seats = scene.hands.length;
  const notes = scene.hands.map((_, seat) => seat !== PERSON && noteOn(match, scene, seat));
  const [own, ...others] = notes.map((note, seat) => seatElement(match, scene, seat, extras, { inside: note && el("small", {}, note) }));
  refill(felt, stockElement(scene), others, trickElement(match, scene), own);
}

/** A game adds what it likes `inside` the seat's plate, and `beside` it. */
export function seatElement(match, scene, seat, extras, { inside, beside }) {
  const hand = scene.hands[seat];
  const isOpen = hand.some(Boolean);
  const plate = el(
    "div",
    { class: "plate" },
    el("b", {}, seatName(seat, match)),
    inside,
    seat === scene.dealer && el("span", { class: "dealer", title: words().dealer, "data-initial": words().dealer[0] }, el("span", {}, words().dealer)),
  );
  const cards = hand.map((card, index) =>
    el(
      "div",
      { class: "slot", style: { "--from-middle": index - (hand.length - 1) / 2 } },
      seat === PERSON ? ownCard(card, extras) : cardElement(card, { "data-back": !card && `${seat}-${index}` }),
    ),
  );
  const state = { "on-turn": seat === scene.turn, taker: seat === scene.taker, open: isOpen, away: match.seats?.[seat].away && !match.seats[seat].handed_over };
  return el(
    "div",
    { class: classes(`seat ${placeOf(seat, scene)}`, state), "data-seat": seat, role: "group", "aria-label": seatName(seat, match) },
    plate,
    beside,
    el("div", { class: "hand", style: { "--cards": hand.length } }, cards),
  );
}

/** What stands beside a seat's name: the computer's level, or how things are with a friend. */
function noteOn(match, scene, seat) {
  const isPartner = roleOf(seat, scene) === "partner";
  const level = agentName(isPartner ? match.partner : match.opponent);
  if (!match.names) return level;
  return noteOnFriend(match, seat) || (isPartner ? words().friends.partner : match.bots[seat] && level);
}

export function noteOnFriend(match, seat) {
  const { away, handed_over: isHandedOver } = match.seats?.[seat] ?? {};
  return isHandedOver ? agentName(match.opponent) : away && words().friends.away;
}

function ownCard(card, { onPlay, onEarlyPlay, advice }) {
  const figure = advice && figureOf(advice, card);
  const marks = { best: card === advice?.best, chosen: card === advice?.played };
  const label = figure ? (advice.chances ? words().withChance : words().chiamata.withValue)(cardName(card), figure) : cardName(card);
  const attributes = {
    id: `card-${card}`,
    "data-move": card,
    class: classes("card", marks),
    "aria-label": label,
    "aria-disabled": !onPlay && "true",
    onclick: ({ detail }) => detail < 2 && (onPlay || onEarlyPlay)?.(card),
  };
  return [
    cardElement(card, attributes, "button"),
    (figure || marks.best) && el("span", { class: classes("chance", marks), "aria-hidden": "true" }, figure ?? "★"),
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

export function trickElement(match, scene) {
  const cards = scene.trick.map(({ seat, card }) =>
    cardElement(card, {
      class: classes(`card from-${placeOf(seat, scene)}`, { winning: seat === scene.taker }),
      "data-by": seat,
      "aria-label": `${seatName(seat, match)}: ${cardName(card)}`,
    }),
  );
  return el("div", { class: "trick", role: "group", "aria-label": words().onTable }, cards);
}
