// The chance of winning, move by move.
import { coachWords } from "./coach-words.js";
import { classes, svgEl } from "./dom.js";
import { percent } from "./words.js";

const [WIDTH, HEIGHT] = [340, 130];
const [LEFT, RIGHT, TOP, BOTTOM] = [42, 332, 8, 108];

/** The graph's element, and a function that moves its cursor to a scene. `onPick` gets a clicked move's scene. */
export function chanceGraph({ scenes, verdicts, swings, result }, onPick) {
  const x = (scene) => LEFT + ((RIGHT - LEFT) * scene) / (scenes.length - 1);
  const y = (chance) => BOTTOM - (BOTTOM - TOP) * chance;
  const chanceOf = (verdict) => verdict.chances[verdict.played];

  // At each turn the line comes to the best move's chance, and leaves from the played one's.
  const corners = verdicts.flatMap(({ scene, chances, best, played }) => [best, played].map((move) => [x(scene), y(chances[move])]));
  corners.push([RIGHT, y(result)]);
  const level = (chance) => [
    svgEl("line", { class: classes("level", { even: chance === 0.5 }), x1: LEFT, x2: RIGHT, y1: y(chance), y2: y(chance) }),
    svgEl("text", { x: LEFT - 5, y: y(chance) + 4.5, "text-anchor": "end" }, percent(chance)),
  ];
  const trickEnds = scenes.flatMap((scene, index) => (scene.taker === null ? [] : [index]));
  const trickLabel = (end, index) =>
    (index === 0 || (index + 1) % 5 === 0) &&
    svgEl("text", { x: x(end - 1), y: HEIGHT - 4, "text-anchor": "middle" }, index + 1);
  const swingLine = ({ verdict, cause }) => {
    const [[x1, y1], [x2, y2]] = corners.slice(2 * verdict + (cause === "you" ? 0 : 1));
    return svgEl("line", { class: `swing by-${cause}`, x1, y1, x2, y2 });
  };
  const mark = (verdict) => {
    const [cx, cy] = [x(verdict.scene), y(chanceOf(verdict))];
    return verdict.cost
      ? [
          svgEl("line", { class: "drop", x1: cx, x2: cx, y1: y(verdict.chances[verdict.best]), y2: cy }),
          svgEl("circle", { class: "mistake", cx, cy, r: 4.5 }),
        ]
      : svgEl("circle", { cx, cy, r: 2.4 });
  };

  function pick({ clientX, currentTarget }) {
    const box = currentTarget.getBoundingClientRect();
    const distance = ({ scene }) => Math.abs(x(scene) - ((clientX - box.x) * WIDTH) / box.width);
    onPick(verdicts.toSorted((a, b) => distance(a) - distance(b))[0].scene);
  }

  const cursor = svgEl("line", { class: "cursor", y1: TOP - 4, y2: BOTTOM + 4 });
  const label = `${coachWords().review.graph}: ${verdicts.map((verdict) => percent(chanceOf(verdict))).join(", ")}`;
  const element = svgEl(
    "svg",
    { class: "graph", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label, onclick: pick },
    [0, 0.5, 1].map(level),
    trickEnds.map(trickLabel),
    svgEl("polygon", { points: [[corners[0][0], y(0.5)], ...corners, [RIGHT, y(0.5)]].join(" ") }),
    svgEl("polyline", { points: corners.join(" ") }),
    swings?.map(swingLine),
    cursor,
    verdicts.map(mark),
  );
  return [element, (scene) => cursor.setAttribute("transform", `translate(${x(scene)})`)];
}
