// The count at the end of a hand of Chiamata: who was with whom, and why each got their game points.
import { classes, el } from "../dom.js";
import { outcomeOf } from "../result.js";
import { PERSON } from "../seats.js";
import { cardName, listOf, seatName, signed, suitName, words } from "../words.js";
import { signClass } from "./sheet.js";
import { text } from "./words.js";

const winnersOf = ({ totals }) => [...totals.keys()].filter((seat) => totals[seat] === Math.max(...totals));

export const handOutcome = ([own]) => [outcomeOf([own, 0]), signed(own)];

export const matchOutcome = (match) => [winnersOf(match).includes(PERSON) ? "won" : "lost", signed(match.totals[PERSON])];

export function count(match) {
  const { game_points: gamePoints, contract } = match.count;
  if (!contract) return { outcome: "drawn", title: text().allPass, summary: text().dealtAgain };
  const [outcome] = match.phase === "match_over" ? matchOutcome(match) : handOutcome(gamePoints);
  return {
    outcome,
    title: match.phase === "match_over" ? matchTitle(match) : words().result.hand[outcome],
    summary: text().took(contract.partner === contract.caller, contract.taken, contract.target),
    details: [el("p", { class: "called" }, calledCard(contract)), sidesTable(match), el("p", { class: "shares" }, shares(contract))],
  };
}

const calledCard = ({ called }) => `${text().called}: ${cardName(called)}. ${words().trump}: ${suitName(called[1])}.`;

function matchTitle(match) {
  const winners = winnersOf(match);
  if (!winners.includes(PERSON)) return text().winners(listOf(winners.map((seat) => seatName(seat, match))), winners.length);
  return winners.length > 1 ? text().sharedWin : words().result.match.won;
}

function sidesTable(match) {
  const { game_points: gamePoints, contract } = match.count;
  const { caller, partner } = contract;
  const callers = [...new Set([caller, partner])];
  const role = (seat) => (seat === caller ? (caller === partner ? "alone" : "caller") : seat === partner && "partner");
  const row = (seat) =>
    el(
      "tr",
      { class: classes("", { own: seat === PERSON }) },
      el(
        "th",
        { scope: "row" },
        el("div", {}, el("span", {}, seatName(seat, match)), role(seat) && el("span", { class: "role" }, text().roles[role(seat)])),
      ),
      el("td", {}, match.scene.points[seat]),
      el("td", { class: classes("", signClass(gamePoints[seat])) }, signed(gamePoints[seat])),
      el("td", {}, signed(match.totals[seat])),
    );
  return el(
    "table",
    { class: "sides-count" },
    el("thead", {}, el("tr", {}, el("td", {}), [words().score.points, text().thisHand, text().total].map((title) => el("th", { scope: "col" }, title)))),
    el("tbody", {}, callers.map(row)),
    el("tbody", {}, [...gamePoints.keys()].filter((seat) => !callers.includes(seat)).map(row)),
  );
}

function shares({ caller, partner, taken, target, multiplier, is_sweep: isSweep }) {
  const share = (points) => signed(taken >= target ? points : -points);
  const plain = caller === partner ? text().shares.alone(share(4), share(-1)) : text().shares.pair(share(2), share(1), share(-1));
  return `${[plain, multiplier > 1 && text().shares.target(multiplier, target), isSweep && text().shares.sweep].filter(Boolean).join("; ")}.`;
}
