// The Italian aces: one great emblem each, dressed about the origin with foliage, ribbons or a crown.
import { baton, coin, cup, leaf, sword } from "./italian-suits.js";
import { BLUE, GOLD, GOLD_DARK, GOLD_LIGHT, GREEN_DARK, RED, RED_DARK, WHITE } from "./palette.js";
import { band, beads, disc, dot, line, placed, rosette, shape, symmetric, tint } from "./svg.js";

const crown =
  shape("M-22 8L-30-16Q-18-4-14-10L-13-18Q-7-2-3-12L0-22L3-12Q7-2 13-18L14-10Q18-4 30-16L22 8Z", GOLD) +
  symmetric(disc(30, -17, 3, WHITE), disc(13, -19, 3, WHITE)) +
  disc(0, -23, 3.5, RED) +
  shape("M-24 4Q0 9 24 4L23 13Q0 18-23 13Z", RED) +
  beads("M-18 9.5Q0 13.5 19 9.5", GOLD_LIGHT, 3.2, 7.2);

/** A laurel branch that curves up and to the right, along a circle about the origin. */
function laurel(radius, fromAngle, toAngle) {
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

const bow = (colour) => symmetric(ribbonTail(colour)) + disc(0, 1, 6, GOLD);

const sun =
  placed(rosette(shape("M-8-54L0-72L8-54Z", RED), 16), 0, 0, 1, 11.25) +
  rosette(shape("M-10-54L0-80L10-54Z", GOLD) + tint("M0-77L8-56H0Z", GOLD_DARK, 0.5), 16) +
  disc(0, 0, 59, RED_DARK) +
  rosette(dot(0, -54, 2, GOLD_LIGHT), 32) +
  placed(coin, 0, 0, 1.62);

const handle =
  band("M38-18C70-46 84-4 58 10C44 18 40 30 48 34C56 36 58 26 52 25", GOLD, 4.5) + placed(leaf, 64, -24, 0.7, 30);

const ACES = {
  D: sun + placed(crown, 0, -104, 1.15) + placed(symmetric(laurel(58, 0, 38)), 0, 48) + placed(bow(BLUE), 0, 114, 0.9),
  H:
    placed(symmetric(laurel(56, 0, 55)), 0, 52) +
    symmetric(handle) +
    placed(cup, 0, 12, 2.15) +
    placed(crown, 0, -98, 1.1) +
    placed(bow(RED), 0, 112, 0.9),
  C:
    placed(symmetric(laurel(58, 0, 125)), 0, 4) +
    placed(baton, 0, 0, 2.15) +
    placed(bow(RED), 0, 60, 1.15),
  S:
    placed(symmetric(laurel(58, 20, 125)), 0, -6) +
    placed(sword, 0, 2, 2.15) +
    placed(crown, 0, -62, 1.1) +
    placed(bow(RED), 0, 10, 0.9),
};

export const italianAce = (suit) => placed(ACES[suit], 100, 150);
