// The personal record: results against each level, and the wins given away per hand over time.
import { fetchGivenAway } from "./api.js";
import { coachWords } from "./coach-words.js";
import { button } from "./controls.js";
import { el, refill } from "./dom.js";
import { isChiamata } from "./options.js";
import { outcomeOf } from "./result.js";
import { isOpponent } from "./seats.js";
import { TREND_HANDS, mean, trendChart } from "./trend.js";
import { agentName, decimal, listOf, signed, words } from "./words.js";

const PARTNER = 2;
const CHARTED_HANDS = 30;
const OUTCOMES = ["won", "drawn", "lost"];

/** The hands that the person played themselves. Where a hand's end is not known, its match's start stands in. */
const ownHands = ({ id, started, results, ended, stood_in: stoodIn, given_away: chances, judged_by: judges }) =>
  results
    .map((points, index) => ({ id, number: index + 1, outcome: outcomeOf(points), chance: chances[index], judge: judges[index], at: new Date(ended[index] ?? started) }))
    .filter(({ number }) => !stoodIn?.[number - 1]);

/** False until a hand has been finished without help. `matches` are the newest first. */
export function recordPanel(matches, signal) {
  const unassisted = matches.filter((match) => !match.damaged && !match.assisted);
  const counted = unassisted.filter((match) => !isChiamata(match) && ownHands(match).length > 0);
  const called = unassisted.filter((match) => isChiamata(match) && !match.names && match.sheet.some(({ contract }) => contract));
  if (!counted.length && !called.length) return false;
  // Friends meet the computer only as partners. Asking so also holds where a stored seat has lost its name.
  const againstComputer = counted.filter(({ names }) => !names || (names[PARTNER] && !names.some((name, seat) => name && isOpponent(seat))));
  return el(
    "section",
    { class: "record panel", tabindex: -1 },
    el("h2", {}, coachWords().record.title),
    againstComputer.length > 0 && classicResults(againstComputer),
    counted.length > 0 && givenAway(counted, signal),
    called.length > 0 && chiamataResults(called),
  );
}

/** On a phone the record comes after the list, which may be long. */
export const recordButton = (panel) =>
  button(coachWords().record.title, { id: "to-record", icon: "graph", onclick: () => (panel.focus(), panel.scrollIntoView()) });

function classicResults(matches) {
  const text = coachWords().record;
  const count = (outcomes, outcome) => outcomes.filter((other) => other === outcome).length;
  function cells(played) {
    const hands = played.flatMap(ownHands).map(({ outcome }) => outcome);
    const finished = played.filter(({ phase, stood_in: stoodIn }) => phase === "match_over" && !stoodIn?.some(Boolean)).map(({ wins }) => outcomeOf(wins));
    return [OUTCOMES.map((outcome) => el("td", { class: outcome }, count(hands, outcome))), el("td", {}, `${count(finished, "won")}–${count(finished, "lost")}`)];
  }
  return tableByLevel(matches, text.caption, [...OUTCOMES.map((outcome) => text.hands[outcome]), text.matches], cells);
}

function chiamataResults(matches) {
  const text = words().chiamata.record;
  function cells(played) {
    const own = played.flatMap(({ sheet }) => sheet.filter(({ contract }) => contract).map(({ game_points: [points] }) => points));
    return [el("td", {}, own.length), el("td", {}, signed(mean(own), 2))];
  }
  return tableByLevel(matches, text.caption, [text.hands, text.mean], cells);
}

function tableByLevel(matches, caption, titles, cellsOf) {
  const met = new Set(matches.map(({ opponent }) => opponent));
  const levels = new Set([...Object.keys(words().levels).filter((level) => met.has(level)), ...met]);
  const row = (level) => el("tr", {}, el("th", { scope: "row" }, agentName(level)), cellsOf(matches.filter(({ opponent }) => opponent === level)));
  return el(
    "table",
    {},
    el("caption", {}, caption),
    el("thead", {}, el("tr", {}, [coachWords().record.against, ...titles].map((title) => el("th", { scope: "col" }, title)))),
    el("tbody", {}, [...levels].map(row)),
  );
}

/** The server keeps a hand's figure once it has one. The others are asked for one at a time, newest first. */
function givenAway(matches, signal) {
  const text = coachWords().record;
  const hands = matches.toReversed().flatMap(ownHands).sort((one, other) => one.at - other.at).slice(-CHARTED_HANDS);
  const figure = el("figure", {});
  const missing = () => hands.filter(({ chance }) => chance === null);

  function draw(hasStopped) {
    const known = hands.map(({ chance }) => chance).filter((chance) => chance !== null);
    const left = missing().length;
    const judges = [...new Set(hands.map(({ judge }) => judge))];
    const note = left ? text.working(left) : `${text.cost(decimal(known.reduce((sum, chance) => sum + chance, 0)), known.length)} ${text.judges(listOf(judges))}`;
    const key = (kind, label) => el("li", { class: kind }, label);
    figure.ariaBusy = String(left > 0 && !hasStopped);
    refill(
      figure,
      el("h3", {}, text.chart),
      trendChart(hands, text.chart),
      el(
        "ul",
        { class: "legend", "aria-hidden": "true" },
        OUTCOMES.filter((kind) => hands.some(({ outcome }) => outcome === kind)).map((kind) => key(kind, text.legend[kind])),
        hands.length > TREND_HANDS && key("trend", text.legend.trend(TREND_HANDS)),
      ),
      el("figcaption", { class: "muted" }, hasStopped ? text.stopped : note),
    );
  }

  async function fillGaps() {
    for (const hand of missing().toReversed()) {
      if (signal.aborted) return;
      ({ given_away: hand.chance, judged_by: hand.judge } = await fetchGivenAway(hand.id, hand.number));
      draw(false);
    }
  }

  draw(false);
  fillGaps().catch(() => draw(true));
  return figure;
}
