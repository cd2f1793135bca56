// A scene in words.
import { reasonText } from "./reasons.js";
import { PERSON, whoIs } from "./seats.js";
import { expertWould, listOf, percent, theCard, words } from "./words.js";

const PARTNER = 2;
const HALF = 60; // of the deck's points
const CLOSE = 0.02; // of the chance of winning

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
  if (!scene.last_draw) return swaps.join(" ");
  const drawn = says.draws(whoIs(scene.last_draw.seat, match), theCard(scene.last_draw.card));
  return match.partners_show ? `${drawn} ${says.partnersShow}` : drawn;
}

export const isWorthReading = ({ exchanges, trick }) => exchanges.length > 0 && trick.length === 0;

export function hintText({ move, chances, reason }, { points: [ours, theirs] }) {
  const { says } = words();
  const [would, chance] = [expertWould(move), percent(chances[move])];
  if (Math.max(ours, theirs) > HALF) return `${says.decided[ours > HALF ? "won" : "lost"]} ${would}.`;
  if (chance === percent(0)) return `${says.decided.hopeless} ${would}.`;
  const isClose = chance !== percent(1) && isCloseCall(chances, move, CLOSE);
  return `${isClose ? says.closeCall(would) : says.hint(would, chance)} ${reasonText(reason)}`.trim();
}

/** Whether the best of the other moves has a figure within `margin` of this one's. */
export function isCloseCall(figures, move, margin) {
  const { [move]: own, ...others } = figures;
  return Math.abs(own - Math.max(...Object.values(others))) < margin;
}

/** For a screen reader: the cards that have come to the table, the person's hand or the partner's open one since `before`. */
export function changes(before, scene, match) {
  const { says } = words();
  const known = new Set(before ? [...before.hands[PERSON], ...before.trick.map(({ card }) => card)] : []);
  const gained = scene.hands[PERSON].filter((card) => !known.has(card));
  const named = (cards) => listOf(cards.map(theCard));
  // A card also comes by a deal, a swap, an undo or a reload.
  const gain = () => (before?.stock > scene.stock ? says.draws("you", named(gained)) : says.youHold(named(scene.hands[PERSON])));
  const isShown = scene.hands[PARTNER]?.[0] && !before?.hands[PARTNER][0];
  const plays = scene.trick.filter(({ seat, card }) => seat !== PERSON && !known.has(card));
  return [
    ...(gained.length ? [gain()] : []),
    ...(isShown ? [says.partnerHolds(named(scene.hands[PARTNER]))] : []),
    ...plays.map(({ seat, card }) => says.plays(whoIs(seat, match), theCard(card))),
  ].join(" ");
}
