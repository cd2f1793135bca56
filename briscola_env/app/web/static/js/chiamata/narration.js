// A scene of Chiamata in words.
import { whoIs } from "../seats.js";
import { seatName, signed, theCard, words } from "../words.js";
import { expertWould, text, told } from "./words.js";

const hasFallen = ({ trick, called }) => trick.some(({ card }) => card === called);

const isJustCalled = ({ called, tricks }) => called !== null && !tricks.some(Boolean);

export const isWorthReading = (scene) => (isJustCalled(scene) && !scene.trick.length) || hasFallen({ ...scene, trick: scene.trick.slice(-1) });

/** The last word of the auction, the call, or the called card's fall. */
export function news(scene, match) {
  const { auction, caller, partner, called } = scene;
  if (hasFallen(scene)) return partner === caller ? text().fallsAlone : text().falls(partner === 0 ? null : seatName(partner, match));
  if (isJustCalled(scene)) return words().says.call(whoIs(caller, match), theCard(called));
  if (called) return "";
  if (caller === 0 && scene.turn === 0) return text().nameTheSuit;
  return auction.length ? told(whoIs(auction.at(-1).seat, match), auction.at(-1).move) : text().opens;
}

export function hintText({ move, values }) {
  const isHighest = signed(values[move], 1) === signed(Math.max(...Object.values(values)), 1);
  return isHighest ? text().hint(expertWould(move), signed(values[move], 1)) : words().says.closeCall(expertWould(move));
}
