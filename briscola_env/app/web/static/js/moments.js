// A review's two lists: the player's costly moves, and the swings of the graph, which are null with no server.
import { cardElement } from "./cards.js";
import { coachWords } from "./coach-words.js";
import { choice } from "./controls.js";
import { el, refill } from "./dom.js";
import { reasonText } from "./reasons.js";
import { figureOf, percent, swappedRank, words } from "./words.js";

/** `place.list` keeps which of the two is open. `onPick` gets a scene, and the swing if one was picked. */
export function momentsPanel(review, match, place, onPick) {
  const text = coachWords().review;
  const lists = {
    mistakes: [noMistake(review.result > 0), (mistake) => item(mistakeParts(mistake), () => onPick(mistake.scene))],
    swings: [text.noSwing, (swing) => item(swingParts(swing, match), () => onPick(swing.scene, swing))],
  };
  const shown = el("div", {});
  function open(name) {
    const [whenEmpty, itemOf] = lists[name];
    place.list = name;
    refill(shown, review[name].length ? el("ol", { class: name }, review[name].map(itemOf)) : el("p", {}, whenEmpty));
  }

  open(place.list);
  const labelOf = (name) => `${text[name]} (${review[name].length})`;
  return el(
    "section",
    { class: "moments panel" },
    review.swings ? choice("list", text.lists, { values: Object.keys(lists), labelOf, current: place.list, onchange: open }) : el("h3", {}, labelOf("mistakes")),
    shown,
    el("p", { class: "muted" }, text.fairness),
  );
}

/** A move that the search cannot fault may still have lost the hand, so only one that was not lost gets praise. */
export function noMistake(deservesPraise) {
  const text = coachWords().review;
  return deservesPraise ? `${text.noMistake} ${text.praise}` : text.noMistake;
}

export const item = (parts, onclick) => el("li", {}, el("button", { type: "button", onclick }, parts));

export const when = (trick) => el("span", { class: "when" }, coachWords().review.trick(trick));

/** The player's move and Expert's, with their figures. `inWords` names a move that is no card. */
export function moveOptions(verdict, inWords) {
  const option = (kind, label, move) =>
    el(
      "span",
      { class: `option ${kind}` },
      inWords(move) ? el("span", { class: "swap" }, inWords(move)) : cardElement(move),
      el("span", {}, el("small", {}, label), " ", el("b", {}, figureOf(verdict, move))),
    );
  return [option("worse", words().seats.you, verdict.played), option("better", words().levels.expert, verdict.best)];
}

const mistakeParts = (verdict) => [
  when(verdict.trick),
  moveOptions(verdict, (move) => swappedRank(move) && words().swap(swappedRank(move))),
  verdict.reason && el("span", { class: "why" }, reasonText(verdict.reason)),
];

function swingParts({ trick, cause, before, after, event }, match) {
  return [
    when(trick),
    el("span", { class: `cause by-${cause}` }, coachWords().review.causes[cause]),
    el("b", { class: after > before ? "better" : "worse" }, `${percent(before)} → ${percent(after)}`),
    el("span", { class: "why" }, reasonText(event, match)),
  ];
}
