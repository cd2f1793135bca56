// The list of this browser's matches.
import { deleteMatch } from "./api.js";
import { button } from "./controls.js";
import { confirmed } from "./dialog.js";
import { el } from "./dom.js";
import { matchLink, reviewLink } from "./links.js";
import { report } from "./notice.js";
import { preferences } from "./preferences.js";
import { outcomeOf } from "./result.js";
import { assistedMark } from "./scoreboard.js";
import { agentName, words } from "./words.js";

export function historyPanel(matches) {
  const dates = new Intl.DateTimeFormat(preferences.language, { dateStyle: "medium", timeStyle: "short" });
  const rows = matches.map((match) => row(match, dates.format(new Date(match.started))));
  return el("section", { class: "history panel", tabindex: -1 }, el("h2", {}, words().history.title), el("ul", {}, rows));
}

function row(match, date) {
  const text = words().history;
  const state = match.phase === "match_over" ? outcomeOf(match.wins) : "open";

  async function remove() {
    if (!(await confirmed(text.confirmDelete, text.delete))) return;
    item.closest("section").focus();
    await deleteMatch(match.id).then(() => dispatchEvent(new Event("redraw")), report);
  }

  const item = el(
    "li",
    {},
    el("div", { class: `standing ${state}` }, el("b", {}, match.wins.join("–")), el("small", {}, text.states[state])),
    el(
      "div",
      { class: "about" },
      el("b", {}, `${agentName(match.opponent)} · ${words().tableSizes[match.num_players]}`),
      el("small", {}, `${date} · ${words().lengths[match.best_of]} `, match.assisted && assistedMark()),
    ),
    el(
      "div",
      { class: "buttons" },
      state === "open" && button(text.resume, { href: matchLink(match.id) }),
      match.hands_scored > 0 && button(words().review.title, { icon: "graph", href: reviewLink(match.id, 1) }),
      button(text.delete, { icon: "trash", kind: "quiet icon-only", onclick: remove }),
    ),
  );
  return item;
}
