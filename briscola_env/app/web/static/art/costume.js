// Colours and small pieces of dress that the courts of every deck share.
import { BLUE, BROWN, GOLD, GOLD_DARK, GREEN, INK, RED, SKIN } from "./palette.js";
import { line, placed, rosette, shape, tint } from "./svg.js";

/** Each suit's court dresses mainly in one colour, on a pale `ground` of the same hue. */
export const LIVERIES = {
  gold: { main: GOLD, second: RED, third: BLUE, ground: "#fcedbd", hair: BROWN, kingHair: "#a5672f" },
  red: { main: RED, second: BLUE, third: GREEN, ground: "#fbe0d6", hair: "#e3a63b", kingHair: "#f1ece2" },
  green: { main: GREEN, second: RED, third: BLUE, ground: "#e1efd0", hair: "#b9592a", kingHair: "#b9592a" },
  blue: {
    main: BLUE, second: RED, third: GREEN, ground: "#deebf6", hair: "#54392f", kingHair: "#c9ccd4", forkedBeard: true,
  },
};

/** Closed round an upright shaft through the origin. */
export const fist =
  shape("M-7-4Q-6-8 0-7H5Q8-6 7-3Q9 0 7 2Q8 6 4 7H-3Q-9 5-7-4Z", SKIN) + line("M7-3H1M7 2H1M-4-3Q0-3 1-6", INK, 0.8);

const ermineTail = tint("M0-3Q3 2 0 4.5Q-3 2 0-3Z", INK);

export const ermineTails = (...spots) => spots.map(([x, y]) => placed(ermineTail, x, y)).join("");

/** Small woven flowers; dark on gold cloth, where gold thread would vanish. */
export function brocade(cloth, ...spots) {
  const flower = rosette(tint("M0-.8Q3-3 0-5.5Q-3-3 0-.8Z", cloth === GOLD ? GOLD_DARK : GOLD), 4);
  return spots.map(([x, y]) => placed(flower, x, y)).join("");
}

export const shadow = (d) => tint(d, INK, 0.2);
