// The first screen, where a match begins, and the screen of this browser's matches.
import { beginMatch, hasServer, listMatches, openTable } from "./api.js";
import { cardElement } from "./cards.js";
import { button, choice, nameField, toggle } from "./controls.js";
import { el, refill } from "./dom.js";
import { historyPanel } from "./history.js";
import { LOBBY_LINK, matchLink, tableLink } from "./links.js";
import { report } from "./notice.js";
import { isChiamata, requestFor } from "./options.js";
import { DEFAULTS, preferences, remember } from "./preferences.js";
import { recordButton, recordPanel } from "./record.js";
import { languageAndDeck } from "./settings.js";
import { agentName, words } from "./words.js";

const FAN = ["JC", "3H", "AD", "QS", "KH"];

/** From a press of Deal until its match has been asked for. The panel may be drawn anew meanwhile. */
let isBeginning = false;

const isWithFriends = () => hasServer() && preferences.company === "friends";

export async function lobbyScreen(mount, signal) {
  const { agents, matches } = await listMatches();
  const fan = FAN.map((card, index) => cardElement(card, { style: { "--from-middle": index - 2 } }));
  const [last] = matches;
  const resume = last?.playable && last.phase !== "match_over" && matchLink(last.id);
  mount(
    el(
      "div",
      { class: "lobby" },
      el(
        "section",
        { class: "welcome" },
        el("div", { class: "fan", "aria-hidden": "true" }, fan),
        el("p", {}, (hasServer() ? words().lobby : words().site).welcome),
        resume && button(words().lobby.resumeLast, { kind: "primary", href: resume }),
      ),
      newMatchPanel(agents, signal),
      el("div", { class: "look" }, languageAndDeck("lobby")),
    ),
  );
}

export async function matchesScreen(mount, signal) {
  const { matches } = await listMatches();
  const begin = button(words().lobby.title, { kind: "primary", href: LOBBY_LINK });
  if (!matches.length) return mount(el("div", { class: "message" }, el("p", {}, words().lobby.noMatches), begin));
  const record = recordPanel(matches, signal);
  const waysOn = el("div", { class: "ways-on" }, record && recordButton(record), begin);
  mount(el("div", { class: "matches" }, waysOn, historyPanel(matches), record));
}

function newMatchPanel(agents, signal) {
  const text = words().lobby;
  const panel = el("section", { class: "new-match panel" });
  const name = nameField(begin);
  let options;

  async function begin() {
    const withFriends = isWithFriends();
    // The lobby stays in sight while the next screen loads.
    if (isBeginning || signal.aborted || (withFriends && !name.take())) return;
    isBeginning = true;
    const [request, { opponent, partner, level, cards_left }] = [requestFor(options), options];
    const opening = withFriends ? openTable({ ...request, level, cards_left, name: preferences.name }) : beginMatch({ ...request, opponent, partner });
    await opening.then(({ id }) => (location.hash = (withFriends ? tableLink : matchLink)(id)), report);
    isBeginning = false;
  }

  function draw(changes) {
    const withFriends = isWithFriends();
    const kind = withFriends ? "table" : "match";
    options = { ...DEFAULTS[kind], ...preferences[kind], ...changes };
    const names = agents.filter((agent) => agent.num_players.includes(options.num_players)).map((agent) => agent.name);
    for (const role of withFriends ? ["level"] : ["opponent", "partner"]) {
      if (!names.includes(options[role])) options[role] = "standard";
    }
    if (changes) remember({ [kind]: options });
    const field = (key, values, labelOf) =>
      choice(key, key === "opponent" && isChiamata(options) ? text.others : text[key], { values, labelOf, current: options[key], onchange: (value) => draw({ [key]: value }) });
    const flag = (id, key) => toggle(id, text[id], options[key], (value) => draw({ [key]: value }));
    const onCompany = (company) => (remember({ company }), draw());
    const inPairs = options.num_players === 4;
    refill(
      panel,
      hasServer()
        ? choice("company", text.title, { values: ["computer", "friends"], labelOf: (company) => text.companies[company], current: preferences.company, onchange: onCompany })
        : el("h2", {}, text.title),
      withFriends && name.element,
      field("num_players", [2, 4, 5], (seats) => words().tableSizes[seats]),
      withFriends ? field("level", names, agentName) : [field("opponent", names, agentName), inPairs && field("partner", names, agentName)],
      isChiamata(options)
        ? field("hands", [1, 5, 10], (hands) => words().chiamata.lengths[hands])
        : [field("best_of", [1, 3, 5], (hands) => words().lengths[hands]), flag("exchange", "trump_exchange")],
      inPairs && flag("partnersShow", "partners_show"),
      withFriends && flag("cardsLeft", "cards_left"),
      button(withFriends ? text.open : text.deal, { id: withFriends ? "open" : "deal", kind: "primary large", onclick: begin }),
    );
  }

  draw();
  return panel;
}
