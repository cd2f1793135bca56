// Heads for the courts of every deck. The face is about 36 by 46, centred on the origin and turned a little right.
import { BLUE_LIGHT, BLUSH, GOLD, GOLD_DARK, GOLD_LIGHT, INK, RED, SKIN, STEEL, WHITE } from "./palette.js";
import { band, beads, disc, dot, line, placed, shape, symmetric, tint } from "./svg.js";

const strands = (d) => `<g opacity=".45">${line(d, INK, 0.9)}</g>`;

const eye = [
  tint("M-4.5 0Q0-4 4.5 0Q0 3-4.5 0Z", WHITE),
  dot(0.8, -0.3, 2.1, INK),
  line("M-4.8 .2Q0-4.2 4.6 0", INK, 1.3),
  line("M-3 1.6Q0 2.8 3 1.6", INK, 0.4),
].join("");

const face = (lips = "#d9826c") => [
  shape("M-9 14V28Q0 38 10 28V14Z", SKIN),
  tint("M-8 18Q0 29 9 23V18Z", BLUSH),
  shape("M-17-15C-19 5-11 21 2 23C13 21 19 5 17-15Q0-27-17-15Z", SKIN),
  tint("M-13 7a4.5 3.6 0 0 0 9 0a4.5 3.6 0 0 0-9 0M9.5 7a2.5 3 0 0 0 5 0a2.5 3 0 0 0-5 0", BLUSH, 0.55),
  placed(eye, -6.5, -2),
  placed(eye, 10, -2, 0.9),
  line("M-12-7Q-7-10-2-7.5M15-7.5Q9-10.5 4.5-6.5Q3.5 0 6.5 7Q4.5 9.5 1 8", INK, 1),
  tint("M-2.5 13.5Q1 11.5 2.8 12.6Q4.5 11.5 7.5 13.3Q3 19-2.5 13.5Z", lips),
  line("M-3 13.3Q3 15.3 8 13.1", INK, 0.7),
].join("");

const bobbedHair = (colour) =>
  shape("M-18-20C-27-8-22 4-27 12C-31 24-16 28-10 20H12C18 28 30 22 26 12C22 4 26-8 18-20Z", colour) +
  strands("M-20-6C-18 6-25 12-22 18Q-19 22-16 18M20-4C18 6 24 12 21 18Q18 21 16 18");

const longHair = (colour) =>
  shape("M-17-22C-30-12-22 2-28 13C-34 24-24 30-29 41Q-14 44-8 30H10Q15 44 29 41C24 30 33 24 27 13C22 2 30-12 17-22Z",
    colour) + symmetric(strands("M21-6C18 6 26 14 24 22S22 34 23 38M17 12C20 22 14 28 18 36"));

const partedFringe = (colour) =>
  shape("M2-17Q-6-8-18-6Q-24-18-14-23H15Q23-18 18-6Q8-9 2-17Z", colour) +
  strands("M-3-18Q-9-12-18-11M7-17Q12-13 18-12");

const moustache = (colour) =>
  shape("M3 10Q-3 7-7 12Q-10 15-13 13Q-9 21 3 12.5Q13 20 17 12Q14 14 12 11.5Q8 7 3 10Z", colour);

function beard(colour, forked) {
  const tip = forked ? "Q-12 36-5 41L3 34L10 41Q17 34" : "Q-10 36 3 41Q14 35";
  return (
    shape(`M-17 2Q-21 14-16 25${tip} 18 23Q21 12 17 2Q15 13 9 15Q3 22-4 15Q-14 13-17 2Z`, colour) +
    strands("M-12 17Q-12 26-6 33M-4 22Q-5 28-1 33M4 23V31M10 21Q11 27 8 33M15 16Q16 22 13 28") +
    moustache(colour)
  );
}

const circlet = (jewel) =>
  shape("M-21-21Q0-26 21-21L20-13Q0-18-20-13Z", GOLD) +
  dot(0, -19.5, 2.7, jewel) +
  symmetric(dot(8, -19, 1.4, GOLD_DARK), dot(14.5, -18, 2.1, jewel));

const crown = (velvet) =>
  shape("M-21-22C-27-46 27-46 21-22Z", velvet) +
  shape("M-20-20L-27-39Q-18-27-14-32L-13-42Q-7-26-3-35L0-45L3-35Q7-26 13-42L14-32Q18-27 27-39L20-20Z", GOLD) +
  line("M0-36V-27M-12-31L-11-26M12-31L11-26", GOLD_LIGHT, 2) +
  symmetric(disc(27, -40, 2.6, WHITE), disc(13, -43, 2.6, WHITE)) +
  disc(0, -46, 3.2, RED) +
  circlet(velvet);

const tiara = (jewel) =>
  shape("M-20-20L-24-33Q-16-32-13-26Q-16-34-12-38Q-6-34-5-27Q-8-37 0-43Q8-37 5-27Q6-34 12-38Q16-34 13-26" +
    "Q16-32 24-33L20-20Z", GOLD) +
  symmetric(disc(24, -34, 2, WHITE), disc(12, -39, 2, WHITE)) +
  disc(0, -44, 2.3, WHITE) +
  tint("M0-37L3-32L0-27L-3-32Z", jewel) +
  circlet(jewel);

const plumedCap = (colour, plume) =>
  shape("M8-25C8-46-14-52-31-41Q-26-41-25-39Q-33-37-36-28Q-30-32-26-31C-14-36-4-33 2-24Z", plume) +
  strands("M5-26C0-42-14-44-25-39M-6-38L-9-44M-13-41L-18-45M-8-39L-16-36") +
  shape("M-19-14C-36-18-27-32-6-33C14-38 36-27 28-19Q24-15 19-15Z", colour) +
  strands("M-18-27L-13-20M-5-30L-3-22M19-28L15-21") +
  band("M-18-14.5Q0-21 18-15.5", GOLD, 3.6) +
  disc(7, -24, 4, GOLD) +
  dot(7, -24, 1.8, RED);

const helmet = (plume) =>
  shape("M5-36C4-58-24-60-36-44Q-46-32-44-16Q-40-22-37-23Q-38-14-33-8C-32-26-20-44-4-35Z", plume) +
  strands("M1-39C-8-54-30-50-39-28M-8-42Q-24-44-33-24") +
  shape("M-4-35L-3-41H5L6-35Z", GOLD) +
  shape("M-21-10C-26-45 24-45 20-14Z", BLUE_LIGHT) +
  tint("M-20-11C-22-26-14-35-3-36Q-14-27-11-14Z", STEEL) +
  line("M6-31Q12-28 14-22", WHITE, 2.4) +
  shape("M-28-3Q-24-14-14-17Q8-23 28-16Q24-11 18-12Q0-16-14-10Q-20-4-28-3Z", GOLD) +
  disc(-17, -12, 3.4, plume);

const ruff = shape("M-22 24Q-28 30-22 34Q-22 41-14 39Q-10 46-4 41Q1 47 6 41Q12 46 16 39Q24 41 23 34Q29 30 23 24Q0 32-22 24Z", WHITE) +
  strands("M-22 34L-13 29M-14 39L-8 31M-4 41L-2 32M6 41L4 32M16 39L10 31M23 34L14 29");

const toque = (colour, plume) =>
  shape("M12-24C8-44 22-54 34-50Q28-46 30-42Q22-38 18-22Z", plume) +
  shape("M-18-16L-21-36Q0-46 20-36L18-16Z", colour) +
  strands("M-11-38L-9-20M0-40V-21M10-38L9-20") +
  shape("M-25-12Q-24-20-17-21Q0-25 17-21Q25-20 25-13Q0-19-25-12Z", GOLD);

const broadHat = (colour, plume) =>
  shape("M-6-26C-12-50-38-48-44-24Q-38-30-35-28Q-36-22-32-18C-28-32-18-32-12-22Z", plume) +
  shape("M-16-18L-13-40Q2-46 15-39L18-18Z", colour) +
  band("M-15-24Q1-28 17-24", GOLD, 3.4) +
  shape("M-36-8Q-26-22 0-22Q24-22 37-28Q36-12 16-13Q-12-16-36-8Z", colour);

const goatee = (colour) => shape("M-2 19Q3 21 8 19Q7 28 3 31Q-1 28-2 19Z", colour) + moustache(colour);

export const sotaHead = ({ hair, main, third }) => bobbedHair(hair) + face() + ruff + partedFringe(hair) + toque(main, third);

export const caballoHead = ({ hair, third }) => bobbedHair(hair) + face() + ruff + goatee(hair) + broadHat(third, WHITE);

export const riderHead = ({ hair, second }) => bobbedHair(hair) + face() + moustache(hair) + helmet(second);

export const pageHead = ({ hair, main, second }) =>
  bobbedHair(hair) + face() + partedFringe(hair) + plumedCap(main, second);

export const kingHead = ({ kingHair, main, forkedBeard }) =>
  bobbedHair(kingHair) + face() + beard(kingHair, forkedBeard) + crown(main);

export const queenHead = ({ hair, main }) =>
  longHair(hair) +
  face(RED) +
  partedFringe(hair) +
  beads("M-9 27Q0 36 10 27", INK, 4.4, 3.7) +
  beads("M-9 27Q0 36 10 27", WHITE, 3, 3.7) +
  symmetric(disc(17, 11, 2, WHITE)) +
  tiara(main);
