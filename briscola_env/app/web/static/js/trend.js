// A small chart of the wins given away in each hand, the oldest first.
import { svgEl } from "./dom.js";
import { decimal } from "./words.js";

export const TREND_HANDS = 5;

const [WIDTH, HEIGHT] = [340, 112];
const [LEFT, RIGHT, TOP, BOTTOM] = [44, 336, 9, 103];
const FEWEST_PLACES = 10; // so that the first few hands do not make huge bars
const SCALE_STEP = 0.2;

export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Each hand has an `outcome`, and a `chance` and its `judge`, which are null while they are not known. */
export function trendChart(hands, title) {
  const chances = hands.map(({ chance }) => chance);
  const highest = Math.max(1, Math.ceil(Math.max(...chances) / SCALE_STEP)) * SCALE_STEP;
  const step = (RIGHT - LEFT) / Math.max(FEWEST_PLACES, hands.length);
  const x = (index) => LEFT + step * (index + 0.5);
  const y = (chance) => BOTTOM - ((BOTTOM - TOP) * chance) / highest;

  const level = (chance) => [
    svgEl("line", { class: "level", x1: LEFT, x2: RIGHT, y1: y(chance), y2: y(chance) }),
    svgEl("text", { x: LEFT - 5, y: y(chance) + 4.5, "text-anchor": "end" }, decimal(chance)),
  ];
  function bar({ chance, outcome, judge }, index) {
    if (chance === null) return null;
    const height = Math.max(2, BOTTOM - y(chance)); // a faultless hand still shows
    const box = { x: x(index) - step * 0.35, y: BOTTOM - height, width: step * 0.7, height, rx: 1.5 };
    return svgEl("rect", { class: outcome, ...box }, svgEl("title", {}, `${decimal(chance)} · ${judge}`));
  }
  const trend = chances.flatMap((_, index) => {
    const recent = index + 1 >= TREND_HANDS ? chances.slice(index + 1 - TREND_HANDS, index + 1) : [null];
    return recent.includes(null) ? [] : [[x(index), y(mean(recent))]];
  });

  const label = `${title}: ${chances.filter((chance) => chance !== null).map(decimal).join(", ")}`;
  return svgEl(
    "svg",
    { class: "trend-chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    [0, highest / 2, highest].map(level),
    hands.map(bar),
    svgEl("polyline", { points: trend.join(" ") }),
  );
}
