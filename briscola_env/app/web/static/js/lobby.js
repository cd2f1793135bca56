// The first screen: a new match, and this browser's earlier ones.
import { beginMatch, listMatches } from "./api.js";
import { cardElement } from "./cards.js";
import { button, choice, toggle } from "./controls.js";
import { el, refill } from "./dom.js";
import { historyPanel } from "./history.js";
import { matchLink } from "./links.js";
import { report } from "./notice.js";
import { preferences, remember } from "./preferences.js";
import { languageAndDeck } from "./settings.js";
import { agentName, words } from "./words.js";

const FAN = ["JC", "3H", "AD", "QS", "KH"];

export async function lobbyScreen(mount) {
  const { agents, matches } = await listMatches();
  const fan = FAN.map((card, index) => cardElement(card, { style: { "--from-middle": index - 2 } }));
  const resume = matches[0] && matches[0].phase !== "match_over" && matchLink(matches[0].id);
  mount(
    el(
      "div",
      { class: "lobby" },
      el(
        "section",
        { class: "welcome" },
        el("div", { class: "fan", "aria-hidden": "true" }, fan),
        el("p", {}, words().lobby.welcome),
        resume && button(words().lobby.resumeLast, { kind: "primary", href: resume }),
      ),
      newMatchPanel(agents),
      el("div", { class: "look" }, languageAndDeck("lobby")),
      matches.length > 0 && historyPanel(matches),
    ),
  );
}

function newMatchPanel(agents) {
  const text = words().lobby;
  const panel = el("section", { class: "new-match panel" });
  let isDealing = false;

  async function deal() {
    if (isDealing) return;
    isDealing = true;
    await beginMatch(preferences.match).then(({ id }) => (location.hash = matchLink(id)), report);
    isDealing = false;
  }

  function draw(changes) {
    const options = { ...preferences.match, ...changes };
    const names = agents.filter((agent) => agent.num_players.includes(options.num_players)).map(({ name }) => name);
    for (const role of ["opponent", "partner"]) {
      if (!names.includes(options[role])) options[role] = "standard";
    }
    remember({ match: options });
    const field = (name, values, labelOf) =>
      choice(name, text[name], { values, labelOf, current: options[name], onchange: (value) => draw({ [name]: value }) });
    refill(
      panel,
      el("h2", {}, text.title),
      field("num_players", [2, 4], (seats) => words().tableSizes[seats]),
      field("opponent", names, agentName),
      options.num_players === 4 && field("partner", names, agentName),
      field("best_of", [1, 3, 5], (hands) => words().lengths[hands]),
      toggle("exchange", text.exchange, options.trump_exchange, (value) => draw({ trump_exchange: value })),
      button(text.deal, { id: "deal", kind: "primary large", onclick: deal }),
    );
  }

  draw({});
  return panel;
}
