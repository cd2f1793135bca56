// Why a table of friends is waiting, what can be done about it, and what happened while the person was away.
import { button } from "./controls.js";
import { el } from "./dom.js";
import { wordsFor } from "./notice.js";
import { PERSON, isolated } from "./seats.js";
import { words } from "./words.js";

export function absences(match, onHandOver) {
  const text = words().friends;
  const missed = match.missed > 0 && el("p", { class: "missed" }, el("span", {}, text.missed(match.missed)));
  if (!match.seats || match.phase === "match_over") return [missed];
  const line = ({ seat, name }) =>
    el(
      "p",
      {},
      el("span", {}, text.isAway(isolated(name))),
      match.may_hand_over && button(text.handOver, { id: `hand-over-${seat}`, onclick: () => onHandOver(seat) }),
    );
  const away = match.seats.filter((person, place) => place !== PERSON && person.away && !person.handed_over);
  return [missed, match.trouble && el("p", {}, el("span", {}, wordsFor(match.trouble))), away.map(line)];
}

/** The names of those who have yet to ask for the next hand, once the person has. */
export const awaited = ({ seats }) =>
  seats?.[PERSON].ready ? seats.filter(({ name, ready, handed_over }) => name && !ready && !handed_over).map(({ name }) => isolated(name)) : [];
