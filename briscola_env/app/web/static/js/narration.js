// A scene in words.
import { reasonText } from "./reasons.js";
import { PERSON, whoIs } from "./seats.js";
import { expertWould, percent, theCard, words } from "./words.js";

/** Whose turn it is, or who took the trick. */
export function headline(scene, showPoints, match) {
  const { says } = words();
  if (scene.taker !== null) return says.takes(whoIs(scene.taker, match), showPoints ? scene.stake : null);
  if (scene.turn === null) return "";
  return scene.turn === PERSON ? says.yourTurn : says.toPlay(whoIs(scene.turn, match));
}

/** What everyone saw before this trick's lead, and should remember. */
export function news(scene, match) {
  if (scene.taker !== null) return "";
  const { says } = words();
  const swaps = scene.exchanges.map(({ seat, gives, takes }) =>
    says.swaps(whoIs(seat, match), theCard(gives), theCard(takes)),
  );
  const drawn = scene.last_draw && says.draws(whoIs(scene.last_draw.seat, match), theCard(scene.last_draw.card));
  return drawn ?? swaps.join(" ");
}

export const isWorthReading = ({ exchanges, trick }) => exchanges.length > 0 && trick.length === 0;

/** Expert keeps to its first choice unless another is clearly better, so its chance may not be the highest. */
export function hintText({ move, chances, reason }) {
  const { says } = words();
  const isHighest = percent(chances[move]) === percent(Math.max(...Object.values(chances)));
  const advice = isHighest ? says.hint(expertWould(move), percent(chances[move])) : says.closeCall(expertWould(move));
  return `${advice} ${reasonText(reason)}`.trim();
}

/** For a screen reader: the cards that have come to the table or to the person's hand since `before`. */
export function changes(before, scene, match) {
  const { says } = words();
  const known = new Set(before ? [...before.hands[PERSON], ...before.trick.map(({ card }) => card)] : []);
  const drawn = scene.hands[PERSON].filter((card) => !known.has(card));
  const plays = scene.trick.filter(({ seat, card }) => seat !== PERSON && !known.has(card));
  return [
    ...(drawn.length ? [says.draws("you", drawn.map(theCard).join(", "))] : []),
    ...plays.map(({ seat, card }) => says.plays(whoIs(seat, match), theCard(card))),
  ].join(" ");
}
