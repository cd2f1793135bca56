// A scene of Chiamata in words.
import { isCloseCall } from "../narration.js";
import { PERSON, whoIs } from "../seats.js";
import { gamePoints, seatName, theCard, words } from "../words.js";
import { expertWould, text, told } from "./words.js";

const ALL_POINTS = 120;
const CLOSE = 0.1; // game points

const hasFallen = ({ trick, called }) => trick.some(({ card }) => card === called);

const isJustCalled = ({ called, tricks, trick }) => called !== null && !tricks.some(Boolean) && !trick.length;

export const isWorthReading = (scene) => isJustCalled(scene) || hasFallen({ ...scene, trick: scene.trick.slice(-1) });

/** The last word of the auction, the call, or the called card's fall. */
export function news(scene, match) {
  const { auction, caller, partner, called } = scene;
  if (hasFallen(scene)) return partner === caller ? text().fallsAlone : text().falls(partner === 0 ? null : seatName(partner, match));
  if (isJustCalled(scene)) return words().says.call(whoIs(caller, match), theCard(called));
  if (called) return "";
  if (caller === 0 && scene.turn === 0) return text().nameTheSuit;
  return auction.length ? told(whoIs(auction.at(-1).seat, match), auction.at(-1).move) : text().opens;
}

export function hintText({ move, values }, scene) {
  const { says } = words();
  // A site has no figures for Chiamata.
  const advice = move in values ? text().hint(expertWould(move), gamePoints(values[move])) : `${expertWould(move)}.`;
  if (isLost(scene)) return `${says.decided.lost} ${advice}`;
  return isCloseCall(values, move, CLOSE) ? says.closeCall(expertWould(move)) : advice;
}

/** Whether the other side has its points already, whoever the partner may be. */
function isLost({ called, caller, partner, target, points, hands }) {
  if (!called) return false;
  const known = hands[PERSON].includes(called) ? PERSON : partner;
  const sum = (seats) => seats.reduce((total, seat) => total + points[seat], 0);
  function isLostWith(holder) {
    const callers = [...new Set([caller, holder])];
    const defenders = [...points.keys()].filter((seat) => !callers.includes(seat));
    return callers.includes(PERSON) ? sum(defenders) > ALL_POINTS - target : sum(callers) >= target;
  }
  return known === null ? [...points.keys()].filter((seat) => seat !== PERSON).every(isLostWith) : isLostWith(known);
}
