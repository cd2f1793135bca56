// Why a table of friends is waiting, what can be done about it, and what happened while the person was away.
import { button } from "./controls.js";
import { el } from "./dom.js";
import { wordsFor } from "./notice.js";
import { PERSON, isolated } from "./seats.js";
import { listOf, words } from "./words.js";

const note = (text) => el("p", {}, el("span", {}, text));

export function absences(match, onHandOver) {
  const text = words().friends;
  const missed = match.missed > 0 && el("p", { class: "missed" }, el("span", {}, text.missed(match.missed)));
  if (!match.seats || match.phase === "match_over") return [missed];
  const line = ({ seat, name, reviewing }) =>
    el(
      "p",
      {},
      el("span", {}, (reviewing ? text.isReviewing : text.isAway)(isolated(name))),
      match.may_hand_over && button(text.handOver, { id: `hand-over-${seat}`, onclick: () => onHandOver(seat) }),
    );
  const away = match.seats.filter((person, place) => place !== PERSON && (person.away || person.reviewing) && !person.handed_over);
  const gone = match.seats.filter(({ left }) => left).map(({ name }) => isolated(name));
  return [missed, match.trouble && note(wordsFor(match.trouble)), away.map(line), gone.length > 0 && note(text.haveLeft(listOf(gone), gone.length))];
}

/** The names of those who have yet to ask for the next hand, once the person has. */
export const awaited = ({ seats }) =>
  seats?.[PERSON].ready ? seats.filter(({ name, ready, handed_over }) => name && !ready && !handed_over).map(({ name }) => isolated(name)) : [];
