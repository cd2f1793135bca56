// What every card shares: the paper and the corner index.
import { PAPER } from "./palette.js";
import { doubleEnded, line, placed, svg } from "./svg.js";

// Strokes in a 26 by 36 box about the origin. Drawn, not typeset, so that the index is the same on every device.
const GLYPHS = {
  0: "M0-18C-14-18-14 18 0 18C14 18 14-18 0-18",
  1: "M-7-11L1-17V17M-6 17H8",
  2: "M-10-9C-10-21 11-21 11-8C11 2-9 6-11 17H11V13",
  3: "M-10-13V-17H10L-2-4C15-6 15 18-1 18Q-8 18-11 12",
  4: "M6 17V-17L-13 7H13M1 17H11",
  5: "M9-17H-7L-9-1C-1-8 11-4 11 6C11 19-6 21-11 12",
  6: "M8-16C-4-21-11-12-11 4C-11 23 11 21 11 6C11-8-9-7-11 5",
  7: "M-11-12V-17H11Q0-1-2 17",
  A: "M-11 17L0-17L11 17M-7 7H7M-14 17H-7M7 17H14",
  C: "M11-9C7-22-12-21-12 0C-12 21 7 22 11 10",
  F: "M-12-17H11V-11M-7-17V17M-12 17H-1M-7 0H5",
  J: "M-1-17H12M6-17V8C6 21-11 21-11 8",
  K: "M-8-17V17M-13-17H-3M-13 17H-3M10-17L-8 4M-1-3L10 17M6-17H13M6 17H14",
  Q: "M0-18C-16-18-16 17 0 17C16 17 16-18 0-18M-2 7C5 7 5 21 14 20",
  R: "M-8-17V17M-13 17H-3M-13-17H1C14-17 14 0 1 0H-8M1 0L10 17H14",
};

/** `text` is one or two characters, and `icon` 100 units square about the origin. In a frame both are smaller. */
export function cornerIndex(text, colour, icon, isFramed = false) {
  const [first, second] = [...text].map((letter) => line(GLYPHS[letter], colour, 6));
  const letters = second ? placed(first, 15, 33, ".72 1") + placed(second, 35, 33, ".72 1") : placed(first, 25, 33);
  const index = letters + placed(icon, 25, 74, 0.31);
  return doubleEnded(isFramed ? placed(index, 6, 5, 0.86) : index);
}

export const onPaper = (...parts) =>
  svg(
    "0 0 200 300",
    `<rect x=".75" y=".75" width="198.5" height="298.5" rx="14" fill="${PAPER}" stroke="#c9bfa8" stroke-width="1.5"/>`,
    ...parts,
  );
