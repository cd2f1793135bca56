// The Italian aces: one great emblem each, dressed about the origin with foliage, ribbons or a crown.
import { baton, coin, cup, leaf, sword } from "./italian-suits.js";
import { bow, crown, laurel } from "./ornaments.js";
import { BLUE, GOLD, GOLD_DARK, GOLD_LIGHT, RED, RED_DARK } from "./palette.js";
import { band, disc, dot, placed, rosette, shape, symmetric, tint } from "./svg.js";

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
    placed(symmetric(laurel(58, 0, 38)), 0, 54) +
    symmetric(handle) +
    placed(cup, 0, 6, 2.15) +
    placed(crown, 0, -104, 1.1) +
    placed(bow(BLUE), 0, 118, 0.9),
  C:
    placed(symmetric(laurel(58, 0, 125)), 0, 4) +
    placed(baton, 0, 0, 2.15) +
    placed(bow(RED), 0, 60, 1.15),
  S:
    placed(symmetric(laurel(58, 20, 125)), 0, -6) +
    placed(sword, 0, 2, 2.15) +
    placed(crown, 0, -62, 1.1),
};

export const italianAce = (suit) => placed(ACES[suit], 100, 150);
