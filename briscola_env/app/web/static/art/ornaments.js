// Crown, foliage and ribbon for the Italian and Spanish pip cards, each drawn about the origin.
import { leaf } from "./italian-suits.js";
import { GOLD, GOLD_LIGHT, GREEN_DARK, RED, WHITE } from "./palette.js";
import { beads, disc, line, placed, rosette, shape, symmetric } from "./svg.js";

export const crown =
  shape("M-22 8L-30-16Q-18-4-14-10L-13-18Q-7-2-3-12L0-22L3-12Q7-2 13-18L14-10Q18-4 30-16L22 8Z", GOLD) +
  symmetric(disc(30, -17, 3, WHITE), disc(13, -19, 3, WHITE)) +
  disc(0, -23, 3.5, RED) +
  shape("M-24 4Q0 9 24 4L23 13Q0 18-23 13Z", RED) +
  beads("M-18 9.5Q0 13.5 19 9.5", GOLD_LIGHT, 3.2, 7.2);

/** A laurel branch that curves up and to the right, along a circle about the origin. */
export function laurel(radius, fromAngle, toAngle) {
  const point = (angle) =>
    [Math.sin, Math.cos].map((axis) => Number((radius * axis((angle * Math.PI) / 180)).toFixed(1)));
  let branch = line(`M${point(fromAngle)}A${radius} ${radius} 0 0 0 ${point(toAngle)}`, GREEN_DARK, 2.2);
  for (let angle = toAngle; angle > fromAngle; angle -= 17) {
    const pair = placed(leaf, 0, 0, 0.8, 30) + placed(leaf, 0, 0, 0.7, -36) + disc(0, 0, 2.4, RED);
    branch += placed(pair, ...point(angle), 1, 90 - angle);
  }
  return branch;
}

const ribbonTail = (colour) =>
  shape("M0-4C16-12 22 10 42 2L36 11L44 17C22 24 14 2 0 6Z", colour) + line("M6-1C16-1 20 14 34 11", GOLD_LIGHT);

export const bow = (colour) => symmetric(ribbonTail(colour)) + disc(0, 1, 6, GOLD);

/** Fills the gap in the sparser cards; too slight to be counted as an emblem. */
export const sprig =
  symmetric(placed(leaf, 22, 0, 0.7, 90), placed(leaf, 6, 0, 0.75, 68), placed(leaf, 6, 0, 0.75, 112)) +
  rosette(disc(0, -4.5, 3.4, RED), 6) +
  disc(0, 0, 2.6, GOLD);
