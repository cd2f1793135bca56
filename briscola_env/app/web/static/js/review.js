// The coach's screen: the graph, the costliest moves, and a replay with all cards open.
import { fetchMatch, fetchReview } from "./api.js";
import { cardElement } from "./cards.js";
import { button, choice } from "./controls.js";
import { moveCards } from "./dealer.js";
import { el, onKeys, refill } from "./dom.js";
import { drawFelt, feltElement } from "./felt.js";
import { chanceGraph } from "./graph.js";
import { matchLink, reviewLink } from "./links.js";
import { headline, news } from "./narration.js";
import { downloadButton, outcomeOf } from "./result.js";
import { expertWould, percent, swappedRank, theCard, words } from "./words.js";

// A finished hand never changes, and each review costs the server a search for every move.
const reviews = new Map();

export async function reviewScreen(mount, id, hand, signal) {
  const key = reviewLink(id, hand);
  if (!reviews.has(key)) mount(el("p", { class: "message working", role: "status" }, words().review.working));
  const [match, review] = await Promise.all([fetchMatch(id), reviews.get(key) ?? fetchReview(id, hand)]);
  reviews.set(key, review);

  const text = words().review;
  const last = review.scenes.length - 1;
  const felt = feltElement();
  const status = el("p", { class: "status", role: "status" });
  const slider = el("input", { type: "range", max: last, "aria-label": text.step, oninput: () => goTo(slider.valueAsNumber) });
  const [graph, moveCursor] = chanceGraph(review, goTo);
  let position = -1;

  function draw() {
    const scene = review.scenes[position];
    const verdict = review.verdicts.find((candidate) => candidate.scene === position);
    const [title, detail] = verdict ? comment(verdict) : [headline(scene, true, match), news(scene, match)];
    drawFelt(felt, match, scene, { advice: verdict });
    refill(status, el("b", {}, title || summary(review)), " ", el("small", {}, detail || text.points(scene.points)));
    slider.value = position;
    moveCursor(position);
  }

  function goTo(target) {
    const from = position;
    position = Math.max(0, Math.min(last, target));
    if (position === from + 1 && from >= 0) moveCards(felt, review.scenes[from], review.scenes[position], draw);
    else draw();
  }

  const stepper = (label, icon, step) =>
    button(label, { icon, kind: "icon-only repeats", onclick: () => goTo(position + step) });
  function showMistake(scene) {
    goTo(scene);
    felt.scrollIntoView({ block: "nearest" });
  }

  goTo(0);
  onKeys({ ArrowLeft: () => goTo(position - 1), ArrowRight: () => goTo(position + 1) }, signal);
  mount(
    el(
      "div",
      { class: "review" },
      el("section", { class: "overview panel" }, heading(match, hand, review), el("h3", {}, text.graph), graph),
      mistakesPanel(review, showMistake),
      el(
        "section",
        { class: "table", "aria-label": text.replay },
        felt,
        el("div", { class: "prompt" }, status),
        el("div", { class: "stepper" }, stepper(text.previous, "previous", -1), slider, stepper(text.next, "next", 1)),
      ),
    ),
  );
}

function summary({ scenes }) {
  const { points } = scenes.at(-1);
  return `${words().review.outcomes[outcomeOf(points)]} ${points.join("–")}`;
}

function comment({ played, best, chances, cost }) {
  const text = words().review;
  const title = swappedRank(played) ? text.swapped(swappedRank(played)) : words().says.plays("you", theCard(played));
  if (played === best) return [title, Object.keys(chances).length > 1 ? text.agrees : ""];
  return [title, cost ? text.better(expertWould(best), percent(chances[best]), percent(chances[played])) : text.close(expertWould(best))];
}

function heading(match, hand, review) {
  const hands = Array.from({ length: match.hands_scored }, (_, index) => index + 1);
  const onchange = (picked) => (location.hash = reviewLink(match.id, picked));
  return [
    el(
      "div",
      { class: "review-head" },
      button(words().review.back, { icon: "back", kind: "quiet icon-only", href: matchLink(match.id) }),
      el("h2", {}, summary(review)),
      downloadButton(match, "quiet icon-only"),
    ),
    hands.length > 1 &&
      choice("hand", words().review.hands, { values: hands, labelOf: words().score.hand, current: hand, onchange }),
  ];
}

function mistakesPanel({ mistakes }, onPick) {
  const text = words().review;
  const option = (label, move, chance) =>
    el(
      "span",
      { class: "option" },
      swappedRank(move) ? el("span", { class: "swap" }, words().swap(swappedRank(move))) : cardElement(move),
      el("span", {}, el("small", {}, label), " ", el("b", {}, percent(chance))),
    );
  const item = ({ scene, trick, played, best, chances }) =>
    el(
      "li",
      {},
      el(
        "button",
        { type: "button", onclick: () => onPick(scene) },
        el("span", { class: "when" }, text.trick(trick)),
        option(words().seats.you, played, chances[played]),
        option(words().levels.expert, best, chances[best]),
      ),
    );
  return el(
    "section",
    { class: "mistakes panel" },
    el("h3", {}, text.mistakes),
    mistakes.length ? el("ol", {}, mistakes.map(item)) : el("p", {}, text.noMistake),
    el("p", { class: "muted" }, text.fairness),
  );
}
