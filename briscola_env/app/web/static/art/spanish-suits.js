// The Spanish emblems, drawn about the origin at the size of the Italian ones.
import { leaf } from "./italian-suits.js";
import {
  BLUE, BLUE_DARK, BLUE_LIGHT, GOLD, GOLD_DARK, GOLD_LIGHT, GREEN, GREEN_DARK, GREEN_LIGHT, INK, RED, RED_DARK, STEEL, WHITE, WOOD,
} from "./palette.js";
import { band, beads, disc, dot, line, placed, rosette, shape, symmetric, tint } from "./svg.js";

/** A sun in a red ring. */
export const oro = [
  disc(0, 0, 30, GOLD),
  disc(0, 0, 25, RED),
  rosette(tint("M0-24L4.5-13H-4.5Z", GOLD_LIGHT), 16),
  disc(0, 0, 15, GOLD),
  symmetric(line("M3-6Q6-8.5 9.5-6", GOLD_DARK, 1.1), dot(6, -3, 1.6, INK), dot(9, 3.5, 2.6, "#ee8f3a")),
  line("M0-4L-1.8 3H1.5M-4.5 7Q0 11 4.5 7", INK, 1),
].join("");

/** An open goblet, full of wine. */
export const copa = [
  shape("M-3 6V22Q-6 28-16 30H16Q6 28 3 22V6Z", GOLD),
  shape("M-17 29H17Q21 32 20 36H-20Q-21 32-17 29Z", GREEN),
  shape("M-9 17Q0 9 9 17Q0 25-9 17Z", RED),
  shape("M-25-30Q-18-20-20-8C-20 5-10 10 0 10C10 10 20 5 20-8Q18-20 25-30Z", GOLD),
  shape("M-21-21Q0-16 21-21Q19-14 20-6Q0-1-20-6Q-19-14-21-21Z", RED),
  beads("M-15-12.5Q0-9 16-12.5", GOLD_LIGHT, 3.4, 7.55),
  symmetric(shape("M3-2Q9-1 12-3Q11 5 3 8Z", GREEN)),
  shape("M-25-30C-25-38 25-38 25-30C25-22-25-22-25-30Z", GOLD_LIGHT),
  tint("M-20-30C-20-34.5 20-34.5 20-30C20-25.5-20-25.5-20-30Z", RED_DARK),
].join("");

const CLUB = "M-4 57Q-3 30-7 8Q-14 2-9-4Q-10-14-12-22Q-19-28-13-34C-19-68 19-68 14-38Q20-32 12-26Q9-12 9-2Q14 4 7 10Q3 30 4 57Q0 63-4 57Z";

/** A gnarled club, thick end up. The bastos of one card differ in colour. */
const club = (bark, shade, light) =>
  [
    placed(leaf, 7, -12, 0.55, 48),
    placed(leaf, -5, 24, 0.5, -48),
    shape(CLUB, bark),
    tint("M5-58Q16-54 13-38L11-26Q8-12 8-2L6 10Q2 30 3 57H0Q0 10 5-30Q8-48 5-58Z", shade),
    line("M-8-50Q-10-42-7-34M-6-20L-4-8M-3 12L-1.5 30", light, 2),
    line("M-1-50Q5-48 3-40M-2-28Q4-24 1-16M-2-4Q3 0 0 7", INK, 0.9),
    shape("M-13-34Q-19-32-16-25Q-10-27-13-34ZM14-38Q20-35 15-28Q10-32 14-38ZM9-2Q14 2 9 8Q5 3 9-2Z", WOOD),
  ].join("");

export const greenClub = club(GREEN, GREEN_DARK, GREEN_LIGHT);
export const redClub = club(RED, RED_DARK, "#f08a6c");

/** A straight blade with a curled guard, point up. */
export const espada = [
  shape("M0-63L7-46L6.5 26H-6.5L-7-46Z", BLUE_LIGHT),
  tint("M0-60L6.3-46L5.8 26H0Z", STEEL),
  line("M0-44V22", BLUE_DARK, 1.2),
  line("M-3.5-42V-10", WHITE, 1.4),
  shape("M-3 32Q-6 42-3 52H3Q6 42 3 32Z", RED),
  line("M-4 38H4M-4 43H4M-4 48H4", GOLD_LIGHT),
  band("M-15 21Q-19 29-9 29H9Q19 29 15 37", GOLD, 3),
  shape("M0 20Q9 24 6 33H-6Q-9 24 0 20Z", GOLD),
  dot(0, 28, 2.4, BLUE),
  shape("M0 50L6 55L0 62L-6 55Z", GOLD),
].join("");

export const SPANISH_EMBLEMS = { D: oro, H: copa, C: greenClub, S: espada };
