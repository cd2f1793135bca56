// The French deck: pip layouts and aces.
import { cornerIndex, onPaper } from "./card.js";
import { frenchCourt } from "./french-courts.js";
import { FRENCH_COLOURS, pip } from "./french-suits.js";
import { GOLD, GOLD_DARK, PAPER } from "./palette.js";
import { dot, line, placed, rosette, symmetric, tint } from "./svg.js";

const pair = (y) => [[72, y], [128, y]];

const PIP_CENTRES = {
  2: [[100, 72], [100, 228]],
  3: [[100, 66], [100, 150], [100, 234]],
  4: [...pair(70), ...pair(230)],
  5: [...pair(70), [100, 150], ...pair(230)],
  6: [...pair(62), ...pair(150), ...pair(238)],
  7: [...pair(58), [100, 104], ...pair(150), ...pair(242)],
};

function pips(rank, suit) {
  const scale = rank <= 3 ? 0.66 : 0.51;
  return PIP_CENTRES[rank].map(([x, y]) => placed(pip(suit), x, y, scale, y > 150 ? 180 : 0)).join("");
}

function ace(suit) {
  const scroll = symmetric(
    line("M0-76C8-96 34-94 32-80C31-73 21-74 22-80", GOLD_DARK, 1.8),
    tint("M0-84Q9-98 0-114Z", GOLD_DARK),
    tint("M5-88Q9-102 20-103Q17-93 5-88Z", GOLD),
  );
  const halo = rosette(dot(0, -70, 1.7, GOLD_DARK), 48) + line("M0-65A65 65 0 0 0 0 65A65 65 0 0 0 0-65", GOLD, 2);
  const inlay = placed(pip(suit, PAPER), 0, 0, 0.8) + placed(pip(suit), 0, 0, 0.75);
  const engraved = pip(suit) + (suit === "C" ? "" : inlay);
  const flower = rosette(tint("M0-3Q6-9 0-16Q-6-9 0-3Z", GOLD), 8);
  return placed(rosette(scroll, 2) + halo + engraved + flower, 100, 150);
}

function picture(rank, suit) {
  if (rank === "A") return ace(suit);
  return rank in PIP_CENTRES ? pips(rank, suit) : frenchCourt(rank, suit);
}

export const frenchFace = (rank, suit) =>
  onPaper(picture(rank, suit), cornerIndex(rank, FRENCH_COLOURS[suit], pip(suit)));
