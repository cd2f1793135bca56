// The count at the end of a hand.
import { awaited } from "./absence.js";
import { recordLink } from "./api.js";
import { cardElement } from "./cards.js";
import { button } from "./controls.js";
import { el } from "./dom.js";
import { reviewLink } from "./links.js";
import { sideNames } from "./scoreboard.js";
import { listOf, words } from "./words.js";

const OUTCOMES = ["lost", "drawn", "won"];

export const outcomeOf = ([ours, theirs]) => OUTCOMES[Math.sign(ours - theirs) + 1];

export const downloadButton = (match, kind) =>
  button(words().download, { icon: "download", kind, ...recordLink(match.id) });

/** How a hand of these points went, and its score in writing. */
export const handOutcome = (points) => [outcomeOf(points), points.join("–")];

export const matchOutcome = ({ wins }) => handOutcome(wins);

/** The classic game's part of the panel. */
export function count(match) {
  const text = words().result;
  const { points } = match.scene;
  const outcome = outcomeOf(points);
  const side = (name, index) =>
    el(
      "div",
      { class: "tally" },
      el("span", {}, name),
      el("div", { class: "taken" }, match.count[index].map((card) => cardElement(card))),
      el("b", {}, points[index]),
    );
  return {
    outcome,
    title: (match.phase === "match_over" ? text.match : text.hand)[outcome],
    summary: outcome === "drawn" ? text.replayed : text.standing(points, match.wins),
    details: sideNames(match).map(side),
  };
}

export function resultPanel(match, { outcome, title, summary, details }, { onNextHand, onPlayAgain }) {
  const text = words().result;
  const isOver = match.phase === "match_over";
  const waitsFor = awaited(match);
  const again = match.rematch && !match.missedRematch ? words().friends.joinRematch : text.again;
  return el(
    "section",
    { class: `result ${outcome}`, tabindex: -1, "aria-labelledby": "result-title", "aria-describedby": "result-score" },
    el("h2", { id: "result-title" }, title),
    el("p", { id: "result-score" }, summary),
    details,
    match.missedRematch && el("p", { class: "awaited", role: "alert" }, words().friends.missedRematch[match.missedRematch]),
    waitsFor.length > 0 && el("p", { class: "awaited", role: "status" }, words().friends.waitingFor(listOf(waitsFor))),
    el(
      "div",
      { class: "buttons" },
      button(isOver ? again : text.next, { id: "next", kind: "primary", inactive: waitsFor.length > 0, onclick: isOver ? onPlayAgain : onNextHand }),
      button(words().review.title, { icon: "graph", href: reviewLink(match.id, match.hands_scored) }),
      downloadButton(match, "icon-only"),
    ),
  );
}
