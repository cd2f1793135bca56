// The Italian deck: how the emblems are laid out on each card.
import { cornerIndex, onPaper } from "./card.js";
import { italianAce } from "./italian-aces.js";
import { italianCourt } from "./italian-courts.js";
import { EMBLEMS, ITALIAN_COLOURS, ITALIAN_ICONS } from "./italian-suits.js";
import { placed } from "./svg.js";

const COURT_LETTERS = { J: "F", Q: "C", K: "R" };

const pair = (y, spread, scale) => [[100 - spread, y, scale], [100 + spread, y, scale]];

// Each entry is [x, y, scale, angle].
const ROUND_LAYOUTS = {
  2: [[100, 88, 1.5], [100, 212, 1.5]],
  3: [[100, 60, 1.12], [100, 150, 1.12], [100, 240, 1.12]],
  4: [...pair(94, 29, 0.9), ...pair(206, 29, 0.9)],
  5: [...pair(70, 28, 0.86), [100, 150, 1], ...pair(230, 28, 0.86)],
  6: [...pair(66, 28, 0.86), ...pair(150, 28, 0.86), ...pair(234, 28, 0.86)],
  7: [...pair(48, 28, 0.84), [100, 110, 0.84], ...pair(178, 28, 0.84), ...pair(250, 28, 0.84)],
};

// Swords and batons stand apart rather than interlaced, so that they can be counted at a glance.
const LONG_LAYOUTS = {
  2: [[74, 150, 1.6, 180], [126, 150, 1.6]],
  3: [[62, 178, 1.3], [100, 110, 1.4], [138, 178, 1.3]],
  4: [[74, 82, 1.05], [126, 82, 1.05], [74, 218, 1.05, 180], [126, 218, 1.05, 180]],
  5: [[66, 78, 1], [134, 78, 1], [100, 150, 1], [66, 222, 1, 180], [134, 222, 1, 180]],
  6: [62, 100, 138].flatMap((x) => [[x, 84, 0.96], [x, 216, 0.96, 180]]),
  7: [...[62, 100, 138].flatMap((x) => [[x, 72, 0.92], [x, 228, 0.92, 180]]), [100, 150, 0.96, 90]],
};

function picture(rank, suit) {
  if (rank === "A") return italianAce(suit);
  if (rank in COURT_LETTERS) return italianCourt(rank, suit);
  const layouts = "DH".includes(suit) ? ROUND_LAYOUTS : LONG_LAYOUTS;
  return layouts[rank].map((spot) => placed(EMBLEMS[suit], ...spot)).join("");
}

export const italianFace = (rank, suit) =>
  onPaper(picture(rank, suit), cornerIndex(COURT_LETTERS[rank] ?? rank, ITALIAN_COLOURS[suit], ITALIAN_ICONS[suit]));
