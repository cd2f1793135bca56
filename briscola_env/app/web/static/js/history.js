// The list of this browser's matches.
import { deleteMatch } from "./api.js";
import { coachWords } from "./coach-words.js";
import { button } from "./controls.js";
import { confirmed } from "./dialog.js";
import { el } from "./dom.js";
import { gameOf } from "./games.js";
import { MATCHES_LINK, matchLink, parseLink, reviewLink } from "./links.js";
import { report } from "./notice.js";
import { factsOf } from "./options.js";
import { preferences } from "./preferences.js";
import { assistedMark } from "./scoreboard.js";
import { PERSON, isolated } from "./seats.js";
import { agentName, listOf, words } from "./words.js";

const NOT_FOUND = 404;

const redraw = () => dispatchEvent(new Event("redraw"));

// So that a match deleted here leaves the list in this browser's other tabs too.
const deletions = new BroadcastChannel("briscola-deletions");
deletions.addEventListener("message", () => document.querySelector(".history") && redraw());

// The link by which the list was left, and how far it was scrolled, for as long as one stays with that match.
let leftBy = null;
const matchIn = (link) => parseLink(link).id ?? parseLink(link).table;
addEventListener("hashchange", () => {
  if (leftBy && location.hash !== MATCHES_LINK && matchIn(location.hash) !== matchIn(leftBy.link)) leftBy = null;
});

export const isReviewedFromList = () => Boolean(leftBy && parseLink(leftBy.link).hand);

function notePlace({ target }) {
  const link = target.closest("a")?.hash;
  if (link) leftBy = { link, scrolled: target.closest("main").scrollTop };
}

function restorePlace({ link, scrolled }) {
  const list = document.querySelector(".history");
  list?.closest("main").scrollTo(0, scrolled);
  list?.querySelector(`a[href="${link}"]`)?.focus({ preventScroll: true });
}

export function historyPanel(matches) {
  // A frame later, since a new screen begins at its top.
  if (leftBy && !document.querySelector(".history")) requestAnimationFrame(() => leftBy && restorePlace(leftBy));
  const text = coachWords().history;
  const dates = new Intl.DateTimeFormat(preferences.language, { dateStyle: "medium", timeStyle: "short" });
  const rows = matches.map((match) => row(match, dates.format(new Date(match.started))));
  return el(
    "section",
    { class: "history panel", tabindex: -1, onclick: notePlace },
    el("h2", {}, text.title),
    el("ul", {}, rows),
  );
}

function row(match, date) {
  const text = coachWords().history;
  const state = stateOf(match);
  const isOpen = state === "open" || state === "waiting";

  async function remove() {
    if (!(await confirmed(warningFor(match, state), text.delete))) return;
    item.closest("section").focus();
    try {
      await deleteMatch(match.id);
    } catch (error) {
      if (error.status !== NOT_FOUND) return report(error);
    }
    deletions.postMessage(match.id);
    redraw();
  }

  const item = el(
    "li",
    { class: state },
    match.damaged ? about(text.damaged, date) : [standing(match, state), description(match, date, state)],
    button(text.delete, { icon: "trash", kind: "quiet icon-only", onclick: remove }),
    el(
      "div",
      { class: "ways-in" },
      match.results?.map((points, index) => handLink(match, index + 1, points)),
      isOpen && button(text.resume, { kind: "primary", href: matchLink(match.id) }),
    ),
  );
  return item;
}

/** What deleting a match does, which among friends is more than that. */
function warningFor(match, state) {
  const text = coachWords().history;
  if (state === "waiting") return match.is_host ? text.confirmClose : text.confirmStandUp;
  return match.names && ["open", "stopped"].includes(state) ? text.confirmLeave : text.confirmDelete;
}

function stateOf(match) {
  if (match.damaged) return "damaged";
  if (match.phase === "match_over") return gameOf(match).matchOutcome(match)[0];
  if (match.playable === false) return "stopped";
  return match.phase === "waiting" ? "waiting" : "open";
}

const standing = (match, state) =>
  el("div", { class: "standing" }, el("b", {}, gameOf(match).matchOutcome(match)[1]), el("small", {}, coachWords().history.states[state]));

const about = (title, ...details) =>
  el("div", { class: "about" }, el("b", {}, title), details.map((detail) => detail && el("small", {}, detail)));

function description(match, date, state) {
  const notOwn = match.stood_in?.flatMap((moves, index) => (moves && gameOf(match).handNumber(match, index + 1)) || []).map(String) ?? [];
  return about(
    company(match),
    factsOf(match).join(" · "),
    [`${date} `, match.assisted && assistedMark()],
    notOwn.length > 0 && coachWords().history.stoodIn(listOf(notOwn), notOwn.length),
    state === "stopped" && coachWords().history.agentGone,
  );
}

/** The friends at the table, or else the level played against. */
function company({ names, opponent }) {
  if (!names) return agentName(opponent);
  const friends = names.filter((name, seat) => name && seat !== PERSON).map(isolated);
  const text = coachWords().history;
  return friends.length ? text.friends(listOf(friends)) : text.openTable;
}

function handLink(match, deal, points) {
  const [outcome, score] = gameOf(match).handOutcome(points);
  const [number, word] = [gameOf(match).handNumber(match, deal), coachWords().outcomes[outcome]];
  const label = number && coachWords().history.reviewHand(number, word, score);
  return el(
    "a",
    { class: `button hand-link ${outcome}`, href: reviewLink(match.id, deal), title: label, "aria-label": label },
    el("small", {}, number ? `${words().score.hand(number)} · ${word}` : words().chiamata.thrownIn),
    score,
  );
}
