// Double-headed Jack, Queen and King. Each half is drawn about x = 0, down to the card's waist at y = 150.
import { brocade, ermineTails, fist, LIVERIES, shadow } from "./costume.js";
import { pip } from "./french-suits.js";
import { kingHead, pageHead, queenHead } from "./heads.js";
import { leaf, sword } from "./italian-suits.js";
import {
  BLUE, BLUE_DARK, BLUE_LIGHT, BROWN, CREAM, GOLD, GOLD_DARK, GREEN, GREEN_DARK, INK, RED, SKIN, WHITE,
} from "./palette.js";
import {
  band, beads, disc, dot, doubleEnded, line, placed, rosette, shape, symmetric, tint, transformed,
} from "./svg.js";

// Red suits dress warm and black suits cool, so that the colour of a court agrees with its pip.
const SUIT_LIVERIES = {
  D: { ...LIVERIES.gold, main: "#de5a22", second: BLUE_DARK },
  H: { ...LIVERIES.red, second: BLUE },
  C: { ...LIVERIES.green, main: GREEN_DARK },
  S: { ...LIVERIES.blue, main: BLUE_DARK },
};

// Notched at two corners to leave the indices on plain paper.
const PANEL = "M54 11H181Q189 11 189 19V196Q189 204 181 204H162Q154 204 154 212V281Q154 289 146 289H19Q11 289 11 281" +
  "V104Q11 96 19 96H38Q46 96 46 88V19Q46 11 54 11Z";

const SHOULDERS = "M0 98H16L44 103C66 102 76 116 72 130Q79 138 78 150H0Z";

// What the courts hold, gripped at the origin.
const halberd =
  band("M0 16V-90", BROWN, 3) +
  shape("M0-113Q7-100 2-92H-2Q-7-100 0-113ZM2-86Q8-86 12-93Q21-80 12-66Q8-74 2-74Z", BLUE_LIGHT) +
  shape("M-3-70H3L6-56H-6Z", RED);

const rose = (colour) =>
  band("M0 12Q-3-20 0-48", GREEN, 1.6) +
  placed(leaf, -1, -16, 0.7, -42) +
  placed(leaf, -1, -26, 0.6, 36) +
  placed(rosette(shape("M0 0C-15-8-7-16 0-13C7-16 15-8 0 0Z", colour), 5) +
    placed(rosette(shape("M0 0C-8-5-4-9 0-8C4-9 8-5 0 0Z", WHITE), 5), 0, 0, 1, 36) + disc(0, 0, 3, GOLD), 2, -58);

const sceptre =
  band("M0 16V-78", GOLD, 3.6) +
  band("M-4-24H4M-4-50H4M-5-74H5", GOLD, 2.4) +
  shape("M-2-92V-99H-6V-103H-2V-108H2V-103H6V-99H2V-92Z", GOLD) +
  disc(0, -85, 8.5, RED) +
  band("M-7.5-85H7.5", GOLD, 1.6);

/** A forearm rising from the waist to a fist at x = -44. */
const arm = (sleeve) =>
  shape("M-78 150Q-76 130-55 123L-50 140Q-56 143-57 150Z", sleeve) +
  band("M-55 124L-51 139", GOLD, 4) +
  beads("M-54.5 126L-51 139", INK, 2, 5) +
  placed(fist, -44, 130, 1.1);

function jack(suit, livery) {
  const { main, second } = livery;
  return [
    symmetric(
      shape(SHOULDERS, second),
      line("M47 108Q53 118 50 130M57 110Q64 118 61 129", GOLD, 3.4),
      band("M38 135Q56 136 72 130", GOLD, 3),
      shape("M0 98H16L40 105Q34 128 38 150H0Z", main),
      band("M40 106Q34 128 38 148", GOLD, 4),
      beads("M39.5 109Q34.5 128 38 148", INK, 1.8, 5.5),
      brocade(main, [24, 123], [24, 138]),
      shape("M0 104H13L11 150H0Z", GOLD),
      line("M0 122L11 116M0 130L10.5 124M0 138L10.5 132M0 146L10 140", main, 2),
      shape("M0 108L8 94H16L25 104L13 117Z", WHITE),
    ),
    placed(pageHead(livery), 3, 69, 1.14),
    placed(halberd, -44, 130),
    arm(main),
  ].join("");
}

function queen(suit, livery) {
  const { main, second } = livery;
  return [
    symmetric(
      shape("M0 112V78Q22 76 40 68Q48 72 46 79Q53 85 48 91Q52 99 44 104L30 112Z", WHITE),
      line("M28 98L43 79M30 102L45 91", GOLD_DARK, 0.8),
      shape(SHOULDERS, main),
      shadow("M38 120Q36 136 32 150H40Q42 134 38 120Z"),
      brocade(main, [47, 114], [61, 119], [47, 126], [46, 139], [62, 135]),
    ),
    tint("M-12 94H12L30 106Q22 124 0 124Q-22 124-30 106Z", SKIN),
    symmetric(
      shape("M0 123Q22 123 30 108L22 150H0Z", second),
      line("M0 130L16 137L0 144M16 137L20 130M16 137L18 146", GOLD, 1.3),
      band("M0 123Q22 123 31 106", WHITE, 3),
      band("M33 107L23 148", GOLD, 4),
      beads("M32.3 110L23 148", main, 2, 5.5),
    ),
    placed(queenHead(livery), 1, 66, 1.12),
    disc(0, 124, 5, GOLD),
    dot(0, 124, 2.4, main),
    placed(rose("DH".includes(suit) ? RED : GOLD), 44, 130, 0.86, 20),
    transformed("scale(-1 1)", arm(second)),
  ].join("");
}

function king(suit, livery) {
  const { main, second } = livery;
  return [
    symmetric(
      shape(SHOULDERS, main),
      brocade(main, [60, 118], [48, 127], [63, 137], [42, 140]),
      shape("M0 100H20V150H0Z", second),
      shape("M14 94Q36 94 54 104Q34 120 30 150H15Q20 124 14 94Z", WHITE),
      ermineTails([37, 109], [25, 112], [28, 124], [23, 137]),
      band("M16 112Q12 126 0 129", GOLD, 3),
      beads("M16 112Q12 126 0 129", GOLD_DARK, 1.6, 4),
    ),
    disc(0, 133, 7.5, GOLD),
    placed(pip(suit), 0, 133, 0.1),
    placed(kingHead(livery), 3, 70, 1.12),
    "HS".includes(suit) ? placed(placed(sword, 0, -42), -45, 130, 0.98) : placed(sceptre, -44, 130),
    arm(second),
  ].join("");
}

const FIGURES = { J: jack, Q: queen, K: king };

/** Hides the seam where the two halves meet. */
const sash = ({ second }) =>
  band("M24 150H176", GOLD, 7) +
  beads("M28 150H176", second, 3.4, 9) +
  placed(disc(0, 0, 9, GOLD) + rosette(tint("M0-1Q4-4 0-8Q-4-4 0-1Z", second), 6) + dot(0, 0, 2, CREAM), 100, 150);

export function frenchCourt(rank, suit) {
  const livery = SUIT_LIVERIES[suit];
  const half = transformed("translate(100 0)", FIGURES[rank](suit, livery));
  return [
    tint(PANEL, livery.ground),
    line(PANEL, GOLD_DARK, 1.4),
    doubleEnded(half, placed(pip(suit), 163, 41, 0.42)),
    sash(livery),
  ].join("");
}
