// The Italian emblems, drawn about the origin. Each suit keeps to one ink: gold, red, green or blue.
import {
  BLUE, BLUE_DARK, BLUE_LIGHT, BROWN, GOLD, GOLD_DARK, GOLD_LIGHT, GREEN, GREEN_DARK, GREEN_LIGHT, INK,
  RED, RED_DARK, STEEL, WHITE, WOOD,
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

/** A knotted cudgel, 120 tall, thick end up. The sawn ends show that it is wood despite its green bark. */
export const baton = [
  placed(leaf, 4, 16, 0.7, 36),
  placed(leaf, -5, 4, 0.7, -38),
  shape("M-4 59L-5 30L-7 10L-7-14L-18-27L-12-34L-9-30Q-9-44-13-55L12-58Q10-48 10-38L14-42L19-35L9-23L7 2L5 24L5 59" +
    "Q0 62-4 59Z", GREEN),
  tint("M5-56H11L9-24L6 2L4.3 58H1Q2 0 5-56Z", GREEN_DARK),
  line("M-7-48L-5-34M-4-26L-3-8M-3 2L-2 24", GREEN_LIGHT, 1.8),
  line("M0-50L1-38M-2-22Q4-28 5-18Q2-10-2-16M1-4V10", INK, 0.8),
  shape("M-13-55C-13-62 11-65 12-58C12-51-12-48-13-55Z", WOOD),
  line("M-6-56C-5-59 5-60 5-57S-5-53-6-56", BROWN, 0.9),
  shape("M-18-27C-22-31-16-37-12-34C-10-30-15-25-18-27ZM14-42C18-45 23-39 19-35C16-33 11-39 14-42Z", WOOD),
  shape("M-4.6 34H5V58H-4Z", BROWN),
  line("M-4 41L4.5 38M-4 47L4.5 44M-4 53L4.5 50", INK, 0.8),
  shape("M-6 31H6V35H-6ZM-5 56H6V60H-5Z", GOLD),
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
    bold("M-7 57L-10 16L-27 0L-18-10L-13-6L-20-48H20L16-24L24-30L31-19L12-2L7 57Q0 62-7 57Z", GREEN) +
      line("M-8-32L-3 4", GREEN_LIGHT, 6) + bold("M-20-48C-20-60 20-60 20-48C20-37-20-37-20-48Z", WOOD),
    0, 0, 1, 38,
  ),
  S: placed(
    bold("M0-66L14-44L11 22H-11L-14-44Z", BLUE) + tint("M-1-60L-11-43L-9 20H-1Z", BLUE_LIGHT) +
      bold("M-6 30H6V48Q14 60 0 62Q-14 60-6 48Z", BLUE_DARK) + bold("M-26 20H26V32H-26Z", GOLD),
    0, 0, 1, 42,
  ),
};
