// The Italian deck: how the emblems are laid out on each card.
import { cornerIndex, onPaper } from "./card.js";
import { LIVERIES } from "./costume.js";
import { standingCourt } from "./courts.js";
import { kingHead, pageHead, riderHead } from "./heads.js";
import { italianAce } from "./italian-aces.js";
import { EMBLEMS, ITALIAN_COLOURS, ITALIAN_ICONS } from "./italian-suits.js";
import { bow, sprig } from "./ornaments.js";
import { RED } from "./palette.js";
import { placed } from "./svg.js";

const COURT_LETTERS = { J: "F", Q: "C", K: "R" };

const COURTS = {
  heads: { J: pageHead, Q: riderHead, K: kingHead },
  emblems: EMBLEMS,
  liveries: { D: LIVERIES.gold, H: LIVERIES.red, C: LIVERIES.green, S: LIVERIES.blue },
};

const pair = (y, spread, scale) => [[100 - spread, y, scale], [100 + spread, y, scale]];

// Each entry is [x, y, scale, angle]; a scale of "across along" slims a long emblem.
const ROUND_LAYOUTS = {
  2: [[100, 80, 1.45], [100, 222, 1.45]],
  3: [[100, 60, 1.12], [100, 150, 1.12], [100, 240, 1.12]],
  4: [...pair(90, 29, 0.9), ...pair(210, 29, 0.9)],
  5: [...pair(70, 28, 0.86), [100, 150, 1], ...pair(230, 28, 0.86)],
  6: [...pair(66, 28, 0.86), ...pair(150, 28, 0.86), ...pair(234, 28, 0.86)],
  7: [...pair(48, 28, 0.84), [100, 110, 0.84], ...pair(178, 28, 0.84), ...pair(250, 28, 0.84)],
};

// Swords and batons stand apart rather than interlaced, so that they can be counted at a glance.
const LONG_LAYOUTS = {
  2: [[73, 150, "1.25 1.9"], [127, 150, "1.25 1.9"]],
  3: [[62, 146, "1 1.6", -3], [138, 146, "1 1.6", 3], [100, 150, "1.1 2.15"]],
  4: [[74, 77, 1], [126, 77, 1], [74, 223, 1, 180], [126, 223, 1, 180]],
  5: [[66, 78, 1], [134, 78, 1], [100, 150, 1], [66, 222, 1, 180], [134, 222, 1, 180]],
  6: [62, 100, 138].flatMap((x) => [[x, 84, 0.96], [x, 216, 0.96, 180]]),
  7: [...[62, 100, 138].flatMap((x) => [[x, 72, 0.92], [x, 228, 0.92, 180]]), [100, 150, 0.96, 90]],
};

function picture(rank, suit) {
  if (rank === "A") return italianAce(suit);
  if (rank in COURT_LETTERS) return standingCourt(rank, suit, COURTS);
  const isRound = "DH".includes(suit);
  const emblems = (isRound ? ROUND_LAYOUTS : LONG_LAYOUTS)[rank].map((spot) => placed(EMBLEMS[suit], ...spot)).join("");
  if (rank === "4" || (isRound && rank === "2")) return emblems + placed(sprig, 100, 150, 0.9);
  if (!isRound && rank === "3") return emblems + placed(bow(RED), 100, 156, 1.2);
  return emblems;
}

export const italianFace = (rank, suit) =>
  onPaper(picture(rank, suit), cornerIndex(COURT_LETTERS[rank] ?? rank, ITALIAN_COLOURS[suit], ITALIAN_ICONS[suit]));
