// The Spanish deck: a frame whose gaps tell the suit, and the cards numbered 1 to 7 and 10 to 12.
import { cornerIndex, onPaper } from "./card.js";
import { LIVERIES } from "./costume.js";
import { standingCourt } from "./courts.js";
import { caballoHead, kingHead, sotaHead } from "./heads.js";
import { ITALIAN_COLOURS, ITALIAN_ICONS } from "./italian-suits.js";
import { bow, crown, laurel, sprig } from "./ornaments.js";
import { BLUE, GOLD, GOLD_LIGHT, GREEN, INK, PAPER, RED } from "./palette.js";
import { SPANISH_EMBLEMS, copa, espada, greenClub, oro, redClub } from "./spanish-suits.js";
import { band, disc, dot, doubleEnded, line, placed, rosette, shape, symmetric, transformed } from "./svg.js";

const NUMBERS = { A: "1", J: "10", Q: "11", K: "12" };

// "La pinta": the top and the bottom of the frame are whole for oros, and break once, twice or three times.
const FRAME_GAPS = { D: [], H: [100], S: [75, 125], C: [64, 100, 136] };

const frame = (suit) =>
  line("M8 9H192V291H8Z", INK, 1.8) + doubleEnded(...FRAME_GAPS[suit].map((x) => line(`M${x - 6} 9h12`, PAPER, 5)));

const pair = (y, spread, ...rest) => [[100 - spread, y, ...rest], [100 + spread, y, ...rest]];
const three = (y) => [64, 100, 136].map((x) => [x, y, 0.92]);

// Each entry is [x, y, scale, angle]. Unlike the Italian ones, all the emblems stand upright.
const ROUND_LAYOUTS = {
  2: [[106, 84, 1.5], [94, 216, 1.5]],
  3: [[134, 66, 1.1], [100, 150, 1.1], [66, 234, 1.1]],
  4: [...pair(98, 30, 0.92), ...pair(202, 30, 0.92)],
  5: [...pair(80, 28, 0.86), [100, 150, 0.92], ...pair(220, 28, 0.86)],
  6: [...pair(78, 28, 0.86), ...pair(150, 28, 0.86), ...pair(222, 28, 0.86)],
  7: [...pair(52, 26, 0.78), [100, 114, 0.78], ...pair(178, 26, 0.78), ...pair(246, 26, 0.78)],
};

const LONG_LAYOUTS = {
  2: [[76, 150, "1.35 1.85"], [124, 150, "1.35 1.85"]],
  3: [[100, 156, "1 1.7", -25], [100, 156, "1 1.7", 25], [100, 150, "1 2.05"]],
  4: [...pair(83, 25, 1.03), ...pair(217, 25, 1.03)],
  5: [...pair(82, 35, 1), [100, 150, 1], ...pair(218, 35, 1)],
  6: [...three(84), ...three(216)],
  7: [...three(74), [100, 151, 0.92, 90], ...three(227)],
};

const banner = symmetric(shape("M0-7Q22-13 44-3L62-9L54 3L64 12Q46 16 40 9Q20 2 0 7Z", RED), line("M0 0Q22-6 44 4", GOLD_LIGHT, 2));
const wreath = symmetric(laurel(52, 0, 100));

const ACES = {
  D:
    placed(banner, 0, 92, 0.8) +
    rosette(disc(0, -62, 9, GREEN) + dot(0, -66, 2, GOLD_LIGHT), 20) +
    placed(oro, 0, 0, 2.1) +
    placed(crown, 0, -92, 1.25),
  H:
    placed(banner, 0, 103, 0.8) +
    symmetric(band("M38-26C72-44 76 4 36 14", GOLD, 5)) +
    placed(copa, 0, 12, 2.1) +
    shape("M-52-51Q-46-78-12-86Q-4-90-4-100H4Q4-90 12-86Q46-78 52-51Q0-36-52-51Z", RED) +
    symmetric(line("M6-84Q16-68 16-46M14-83Q34-70 36-49", GOLD, 2.4)) +
    band("M-52-51Q0-36 52-51", GOLD, 5) +
    disc(0, -105, 8, GOLD),
  C: placed(greenClub, 0, 0, "2.7 2.1", 8) + placed(banner, -4, 66, 0.85),
  S: placed(wreath, 0, -20) + placed(espada, 0, 0, "2.4 2.05") + placed(bow(RED), 0, 30, 1.1),
};

const COURTS = {
  heads: { J: sotaHead, Q: caballoHead, K: kingHead },
  emblems: SPANISH_EMBLEMS,
  liveries: {
    D: { ...LIVERIES.gold, main: GREEN, second: GOLD, third: RED, ground: PAPER },
    H: { ...LIVERIES.red, second: GOLD, third: BLUE, ground: PAPER },
    C: { ...LIVERIES.green, main: GOLD, second: GREEN, third: RED, ground: PAPER },
    S: { ...LIVERIES.blue, second: GOLD, third: RED, ground: PAPER },
  },
};

function picture(rank, suit) {
  if (rank === "A") return placed(ACES[suit], 100, 150);
  if (rank in NUMBERS) return transformed("translate(9 17) scale(.89)", standingCourt(rank, suit, COURTS));
  const layout = ("DH".includes(suit) ? ROUND_LAYOUTS : LONG_LAYOUTS)[rank];
  const emblem = (index) => (suit === "C" && index % 2 ? redClub : SPANISH_EMBLEMS[suit]);
  const emblems = layout.map((spot, index) => placed(emblem(index), ...spot)).join("");
  if (rank === "3" && "CS".includes(suit)) return emblems + placed(bow(suit === "C" ? GOLD : RED), 100, 156, 0.9);
  return rank === "4" && suit === "D" ? emblems + placed(sprig, 100, 150, 0.9) : emblems;
}

export const spanishFace = (rank, suit) =>
  onPaper(frame(suit), picture(rank, suit), cornerIndex(NUMBERS[rank] ?? rank, ITALIAN_COLOURS[suit], ITALIAN_ICONS[suit], true));
