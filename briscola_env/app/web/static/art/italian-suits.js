// The Italian emblems, drawn about the origin. Each suit keeps to one ink: gold, red, green or blue.
import {
  BLUE, BLUE_DARK, BLUE_LIGHT, BROWN, GOLD, GOLD_DARK, GOLD_LIGHT, GREEN, GREEN_DARK, GREEN_LIGHT, INK,
  RED, RED_DARK, STEEL, WHITE,
} from "./palette.js";
import { beads, disc, dot, line, placed, rosette, shape, symmetric, tint } from "./svg.js";

export const ITALIAN_COLOURS = { D: GOLD_DARK, H: RED, C: GREEN_DARK, S: BLUE };

/** Radius 30. */
export const coin = [
  disc(0, 0, 30, GOLD),
  rosette(dot(0, -26, 1.3, GOLD_DARK), 20),
  disc(0, 0, 22, GOLD_LIGHT),
  placed(rosette(tint("M0-20L4-9H-4Z", RED), 8), 0, 0, 1, 22.5),
  rosette(tint("M0-21Q10-11 0-3Q-10-11 0-21Z", GOLD_DARK) + tint("M0-18Q6-11 0-6Q-6-11 0-18Z", GOLD), 8),
  disc(0, 0, 6, RED),
  dot(0, 0, 2, GOLD_LIGHT),
].join("");

/** 52 wide and 72 tall. */
export const cup = [
  shape("M-4 8V20Q-6 28-17 31H17Q6 28 4 20V8Z", GOLD),
  shape("M-17 30H17L19 36H-19Z", RED),
  shape("M-8 17Q0 10 8 17Q0 24-8 17Z", GREEN),
  shape("M-23-21C-24-1-14 10 0 10C14 10 24-1 23-21Z", RED),
  tint("M14-21C15-3 9 6 0 9C14 9 23-1 22-21Z", RED_DARK, 0.55),
  symmetric(line("M14-7Q12 2 5 7M5-7Q5 0 2 7", GOLD_LIGHT, 1.3)),
  shape("M-23-15H23L21-8H-21Z", GOLD),
  beads("M-16-11.5H17", RED_DARK, 2.6, 6.4),
  shape("M-21-24Q-14-33 0-33Q14-33 21-24Z", RED),
  line("M-13-27Q-9-30-4-30", WHITE, 1.2),
  shape("M-25-25H25Q27-22 24-20H-24Q-27-22-25-25Z", GOLD),
  disc(0, -35, 3.2, GOLD),
].join("");

export const leaf = shape("M0 0C-9-7-7-18 0-26C7-18 9-7 0 0Z", GREEN_LIGHT) + line("M0 0V-18", GREEN_DARK);

/** A knotted cudgel, 120 tall, thick end up. */
export const baton = [
  placed(leaf, 5, 14, 0.7, 38),
  placed(leaf, -5, 0, 0.7, -38),
  shape("M-4 59C-4 40-6 28-6 16C-7 0-9-10-9-19L-16-29L-11-33C-17-50-11-60 0-60C11-60 15-51 12-40L17-43L19-37" +
    "L11-27C9-10 6 6 6 22L10 22L10 27L5 32L5 59Q0 62-4 59Z", GREEN),
  tint("M6-57C16-50 10-36 9-24C6 0 4 20 4 58H1C1 10 8-36 6-57Z", GREEN_DARK),
  line("M-6-51C-9-42-4-26-4-14M-3 2L-2 24", GREEN_LIGHT, 2.4),
  shape("M-16-29Q-17-35-11-33Q-10-28-16-29ZM17-43Q22-42 19-37Q14-38 17-43Z", GOLD),
  shape("M1-44Q6-39 1-33Q-3-39 1-44ZM1-14Q5-10 1-5Q-2-10 1-14Z", GOLD),
  shape("M-5 40L6 38V44L-5 46ZM-5 51L6 49V55L-5 57Z", RED),
].join("");

/** 120 tall, point up. */
export const sword = [
  shape("M0-62Q8-50 8-38L6 28H-6L-8-38Q-8-50 0-62Z", BLUE_LIGHT),
  tint("M0-60Q7.3-50 7.3-38L5.3 28H0Z", BLUE),
  tint("M0-52L-3-38L-2 28H0Z", STEEL),
  shape("M-3 31Q-5 42-3 52H3Q5 42 3 31Z", BLUE_DARK),
  line("M-3 39L3 37M-3 44L3 42M-3 49L3 47", GOLD, 1.2),
  shape("M0 23Q8 30 16 25L18 30Q9 35 0 34Q-9 35-18 30L-16 25Q-8 30 0 23Z", GOLD),
  symmetric(disc(17, 26.5, 3.3, GOLD)),
  dot(0, 29.5, 2.3, RED),
  disc(0, 55, 5, GOLD),
].join("");

export const EMBLEMS = { D: coin, H: cup, C: baton, S: sword };

const bold = (d, fill) => `<path d="${d}" fill="${fill}" stroke="${INK}" stroke-width="4.5"/>`;

/** Stouter and plainer than the emblems, to read at 16 px; 100 units square. */
export const ITALIAN_ICONS = {
  D: [
    bold("M0-46A46 46 0 0 0 0 46A46 46 0 0 0 0-46Z", GOLD),
    dot(0, 0, 34, GOLD_DARK),
    rosette(tint("M0-32L10-10H-10Z", GOLD_LIGHT), 8),
    dot(0, 0, 12, RED),
  ].join(""),
  H: [
    bold("M-7 8V24Q-10 34-28 38V47H28V38Q10 34 7 24V8Z", GOLD),
    bold("M-38-38C-39-4-22 14 0 14C22 14 39-4 38-38Z", RED),
    bold("M-41-46H41V-32H-41Z", GOLD),
  ].join(""),
  C: placed(
    bold("M-7 57L-11 14L-25 0L-17-8L-14-5C-30-48-16-60 0-60C18-60 25-46 18-20L28-24L32-14L14 2L7 57Q0 62-7 57Z",
      GREEN) + line("M-7-44Q-9-30-4-14", GREEN_LIGHT, 6) + dot(6, -30, 4.5, BROWN),
    0, 0, 1, 38,
  ),
  S: placed(
    bold("M0-66L14-44L11 22H-11L-14-44Z", BLUE) + tint("M-1-60L-11-43L-9 20H-1Z", BLUE_LIGHT) +
      bold("M-6 30H6V48Q14 60 0 62Q-14 60-6 48Z", BLUE_DARK) + bold("M-26 20H26V32H-26Z", GOLD),
    0, 0, 1, 42,
  ),
};
