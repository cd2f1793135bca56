// Moves the cards from one scene to the next, as a dealer's hands would.
import { flyAway, flyFrom, poseOf } from "./motion.js";

const DEALING_A_SEAT = 270;

const keyOf = (card) => card.dataset.card ?? card.dataset.back;

const tricksTaken = ({ tricks }) => tricks.reduce((sum, count) => sum + count);

const cardsOn = (felt) => [...felt.querySelectorAll("[data-card], [data-back]")];

/** Go from the scene `before` (null for an empty table) to `after`, which `draw` puts on the felt before the cards land. */
export async function moveCards(felt, before, after, draw) {
  const pose = (selector, width) => ({ ...poseOf(felt.querySelector(selector)), width, rotate: "0deg" });
  const pileHeight = () => felt.querySelector(".pile")?.offsetHeight ?? felt.offsetHeight / 8;
  const handPose = (seat) => pose(`[data-seat="${seat}"] .hand`, pileHeight() / 2);

  if (before && before.taker !== null && tricksTaken(after) > tricksTaken(before)) {
    await Promise.all([...felt.querySelectorAll(".trick .card")].map((card) => flyAway(card, handPose(before.taker))));
  }
  const were = new Map(cardsOn(felt).map((card) => [keyOf(card), poseOf(card)]));
  draw();
  if (!felt.isConnected) return;

  const seats = after.hands.length;
  const isDeal = !before?.hands.some((hand) => hand.length);
  const betweenDraws = DEALING_A_SEAT / Math.max(3, after.hands[0].length);
  // With no stock, the cards come from the dealer.
  const source = () => (felt.querySelector(".pile") ? pose(".pile .count", pileHeight() / 1.5) : handPose(after.dealer));
  const flights = cardsOn(felt).map((card) => {
    if (were.has(keyOf(card))) return flyFrom(card, were.get(keyOf(card)));
    const fromStock = source();
    const holder = card.closest("[data-seat]");
    if (holder) {
      const round = isDeal ? [...holder.querySelectorAll(".card")].indexOf(card) : 0;
      const order = (Number(holder.dataset.seat) - (after.turn ?? 0) + seats) % seats;
      return flyFrom(card, fromStock, (round * seats + order) * betweenDraws);
    }
    const player = after.trick.find((play) => play.card === keyOf(card)) ?? after.exchanges?.at(-1);
    return flyFrom(card, player ? handPose(player.seat) : fromStock, isDeal ? seats * DEALING_A_SEAT : 0);
  });
  await Promise.all(flights);
}
