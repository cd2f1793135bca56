// Hands won and card points, kept apart.
import { classes, el } from "./dom.js";
import { preferences } from "./preferences.js";
import { seatName, words } from "./words.js";

export const sideNames = (match) => (match.num_players === 2 ? [0, 1].map((seat) => seatName(seat, match)) : words().sides);

export function scoreboard(match, scene) {
  const text = words().score;
  const isScored = match.count !== null;
  const pips = (won) => Array.from({ length: match.wins_needed }, (_, index) => el("i", { class: classes("pip", { won: index < won }) }));
  const row = (name, side) =>
    el(
      "tr",
      { class: side === 0 ? "ours" : "theirs" },
      el("th", { scope: "row" }, el("span", {}, name)),
      el("td", { class: "wins" }, el("span", { class: "for-reader" }, match.wins[side]), pips(match.wins[side])),
      el("td", { class: "points" }, preferences.showPoints || isScored ? scene.points[side] : "?"),
    );
  return [
    el(
      "p",
      { class: "match-facts" },
      el("b", {}, text.hand(match.hands_scored + (isScored ? 0 : 1))),
      el("span", {}, words().lengths[match.best_of]),
      match.assisted && assistedMark(),
    ),
    el(
      "table",
      {},
      el("thead", {}, el("tr", {}, el("td", {}), el("th", { scope: "col" }, text.wins), el("th", { scope: "col" }, text.points))),
      el("tbody", {}, sideNames(match).map(row)),
    ),
  ];
}

export const assistedMark = () => el("span", { class: "assisted", title: words().assistedWhy }, words().assisted);
