// The French pips, each 100 units tall about the origin.
import { INK, RED } from "./palette.js";
import { tint } from "./svg.js";

const OUTLINES = {
  D: "M0-50Q17-22 40 0Q17 22 0 50Q-17 22-40 0Q-17-22 0-50Z",
  H: "M0 48C-12 25-46 6-46-21C-46-50-8-55 0-24C8-55 46-50 46-21C46 6 12 25 0 48Z",
  C:
    "M-11-7C-32-21-21-49 0-49C21-49 32-21 11-7C28-20 48-8 48 10C48 35 15 41 4 16Q5 40 18 49H-18" +
    "Q-5 40-4 16C-15 41-48 35-48 10C-48-8-28-20-11-7Z",
  S: "M0-50C12-28 43-12 43 12C43 35 14 40 4 20Q5 41 18 49H-18Q-5 41-4 20C-14 40-43 35-43 12C-43-12-12-28 0-50Z",
};

export const FRENCH_COLOURS = { D: RED, H: RED, C: INK, S: INK };

export const pip = (suit, colour = FRENCH_COLOURS[suit]) => tint(OUTLINES[suit], colour);
