// The score sheet: each seat's game points, hand by hand.
import { button } from "../controls.js";
import { openDialog } from "../dialog.js";
import { classes, el } from "../dom.js";
import { assistedMark } from "../scoreboard.js";
import { whoIs } from "../seats.js";
import { seatName, signed, words } from "../words.js";
import { text } from "./words.js";

const played = (sheet) => sheet.filter(({ contract }) => contract);

export const signClass = (points) => ({ gain: points > 0, loss: points < 0 });

/** The server numbers every deal, and a player only those that were played: one thrown in has null. */
export const handNumber = ({ sheet }, deal) => sheet[deal - 1].contract && played(sheet.slice(0, deal)).length;

/** A small screen has room for the totals alone, and opens the rest. */
export function scoreboard(match) {
  const number = played(match.sheet).length + (match.count?.contract ? 0 : 1);
  const open = () => openDialog("score-sheet", () => [text().sheet, sheetTable(match, (seat) => seatName(seat, match)), el("p", { class: "muted" }, text().sheetKey)]);
  const shortName = (seat) => whoIs(seat, match).name ?? text().initials[whoIs(seat, match)];
  return [
    el("p", { class: "match-facts" }, el("b", {}, words().score.hand(`${number}/${match.hands}`)), match.assisted && assistedMark()),
    sheetTable(match, shortName),
    button(text().sheet, { id: "sheet", icon: "matches", kind: "quiet icon-only", onclick: open }),
  ];
}

function sheetTable(match, nameOf) {
  const row = (title, points, caller) =>
    el("tr", {}, el("th", { scope: "row" }, title), points.map((own, seat) => el("td", { class: classes("", { ...signClass(own), caller: seat === caller }) }, signed(own))));
  const head = (_, seat) => el("th", { scope: "col", title: seatName(seat, match) }, nameOf(seat));
  return el(
    "table",
    { class: "sheet" },
    el("thead", {}, el("tr", {}, el("td", {}), match.totals.map(head))),
    el("tbody", {}, played(match.sheet).map(({ game_points, contract }, index) => row(index + 1, game_points, contract.caller))),
    el("tfoot", {}, row([el("span", { "aria-hidden": "true" }, "="), el("span", { class: "for-reader" }, text().total)], match.totals)),
  );
}
