// Moves the cards from one scene to the next, as a dealer's hands would.
import { flyAway, flyFrom, poseOf } from "./motion.js";

const BETWEEN_DRAWS = 90;

const keyOf = (card) => card.dataset.card ?? card.dataset.back;

const cardsOn = (felt) => [...felt.querySelectorAll("[data-card], [data-back]")];

/** Go from the scene `before` (null for an empty table) to `after`, which `draw` puts on the felt before the cards land. */
export async function moveCards(felt, before, after, draw) {
  const pose = (selector, width) => ({ ...poseOf(felt.querySelector(selector)), width, rotate: "0deg" });
  const handPose = (seat) => pose(`[data-seat="${seat}"] .hand`, felt.querySelector(".pile").offsetHeight / 2);

  if (before && before.taker !== null && after.tricks[before.taker % 2] > before.tricks[before.taker % 2]) {
    await Promise.all([...felt.querySelectorAll(".trick .card")].map((card) => flyAway(card, handPose(before.taker))));
  }
  const were = new Map(cardsOn(felt).map((card) => [keyOf(card), poseOf(card)]));
  draw();
  if (!felt.isConnected) return;

  const seats = after.hands.length;
  const isDeal = !before?.hands.some((hand) => hand.length);
  const flights = cardsOn(felt).map((card) => {
    if (were.has(keyOf(card))) return flyFrom(card, were.get(keyOf(card)));
    const fromStock = pose(".pile .count", felt.querySelector(".pile").offsetHeight / 1.5);
    const holder = card.closest("[data-seat]");
    if (holder) {
      const round = isDeal ? [...holder.querySelectorAll(".card")].indexOf(card) : 0;
      const order = (Number(holder.dataset.seat) - (after.turn ?? 0) + seats) % seats;
      return flyFrom(card, fromStock, (round * seats + order) * BETWEEN_DRAWS);
    }
    const player = after.trick.find((play) => play.card === keyOf(card)) ?? after.exchanges.at(-1);
    return flyFrom(card, player ? handPose(player.seat) : fromStock, isDeal ? 3 * seats * BETWEEN_DRAWS : 0);
  });
  await Promise.all(flights);
}
