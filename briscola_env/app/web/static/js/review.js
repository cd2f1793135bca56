// The coach's screen: the graph, the costly moves and the swings, and a replay with all cards open.
import { fetchMatch, fetchReview } from "./api.js";
import { coachWords } from "./coach-words.js";
import { button, choice } from "./controls.js";
import { moveCards } from "./dealer.js";
import { el, onKeys, refill } from "./dom.js";
import { drawFelt, feltElement } from "./felt.js";
import { chanceGraph } from "./graph.js";
import { isReviewedFromList } from "./history.js";
import { MATCHES_LINK, matchLink, reviewLink } from "./links.js";
import { momentsPanel } from "./moments.js";
import { headline, news } from "./narration.js";
import { reasonText } from "./reasons.js";
import { downloadButton, outcomeOf } from "./result.js";
import { PERSON } from "./seats.js";
import { expertWould, percent, swappedRank, theCard, words } from "./words.js";

// A finished hand never changes, and each review costs the server a search for every move.
// Each is kept with the reader's place in it, since a change of settings draws the screen anew.
const opened = new Map();

export async function reviewScreen(mount, id, hand, signal) {
  const text = coachWords().review;
  const key = reviewLink(id, hand);
  if (!opened.has(key)) mount(el("p", { class: "message working", role: "status" }, text.working));
  const [match, review] = await Promise.all([fetchMatch(id), opened.get(key)?.review ?? fetchReview(id, hand)]);
  const place = opened.get(key)?.place ?? { scene: 0, swing: null, list: review.mistakes.length ? "mistakes" : "swings" };
  opened.set(key, { review, place });

  const last = review.scenes.length - 1;
  const stoodIn = match.stood_in?.[hand - 1];
  const isJudged = review.verdicts.length > 0;
  const felt = feltElement();
  const status = el("p", { class: "status", role: "status" });
  const slider = el("input", { type: "range", max: last, "aria-label": text.step, oninput: () => goTo(slider.valueAsNumber) });
  const [graph, moveCursor] = chanceGraph(review, show);

  function draw() {
    const scene = review.scenes[place.scene];
    const verdict = review.verdicts.find((candidate) => candidate.scene === place.scene);
    // One scene may show both a draw and the move that follows it. The move speaks unless the swing was picked.
    const swing = place.swing ?? (!verdict && review.swings.find((candidate) => candidate.scene === place.scene));
    let [title, detail] = [headline(scene, true, match) || summary(review), news(scene, match)];
    if (swing && swing.cause !== "you") [title, detail] = swingComment(swing, match);
    else if (verdict) [title, detail] = moveComment(verdict);
    else if (scene.turn === PERSON) title = text.standsIn;
    drawFelt(felt, match, scene, { advice: verdict });
    refill(status, el("b", {}, title), " ", el("small", {}, detail || text.points(scene.points)));
    slider.value = place.scene;
    moveCursor(place.scene);
  }

  function goTo(target, swing = null) {
    const from = place.scene;
    Object.assign(place, { scene: Math.max(0, Math.min(last, target)), swing });
    if (place.scene === from + 1) moveCards(felt, review.scenes[from], review.scenes[place.scene], draw);
    else draw();
  }

  function show(scene, swing) {
    goTo(scene, swing);
    table.scrollIntoView({ block: "nearest" });
  }

  const stepper = (label, icon, step) =>
    button(label, { icon, kind: "icon-only repeats", onclick: () => goTo(place.scene + step) });
  const table = el(
    "section",
    { class: "table", "aria-label": text.replay },
    felt,
    el("div", { class: "comment" }, status),
    el("div", { class: "stepper" }, stepper(text.previous, "previous", -1), slider, stepper(text.next, "next", 1)),
  );

  draw();
  onKeys({ ArrowLeft: () => goTo(place.scene - 1), ArrowRight: () => goTo(place.scene + 1) }, signal);
  mount(
    el(
      "div",
      { class: "review", onclick: leaveArrowsToReplay },
      el(
        "section",
        { class: "overview panel" },
        heading(match, hand, review),
        stoodIn > 0 && el("p", { class: "balance" }, text.stoodIn(stoodIn)),
        isJudged && [el("h3", {}, text.graph), graph],
      ),
      isJudged && momentsPanel(review, match, place, show),
      table,
    ),
  );
}

/** A choice that has the focus takes the arrow keys, which only someone who came to it by keyboard expects. */
function leaveArrowsToReplay({ target, detail: clicks }) {
  if (clicks > 0 && target.type === "radio") target.blur();
}

function summary({ scenes }) {
  const { points } = scenes.at(-1);
  return `${coachWords().outcomes[outcomeOf(points)]} ${points.join("–")}`;
}

function moveComment({ played, best, chances, cost, reason }) {
  const text = coachWords().review;
  const title = swappedRank(played) ? text.swapped(swappedRank(played)) : words().says.plays("you", theCard(played));
  if (played === best) return [title, Object.keys(chances).length > 1 ? text.agrees : ""];
  if (!cost) return [title, text.close(expertWould(best))];
  const numbers = text.better(expertWould(best), percent(chances[best]), percent(chances[played]));
  return [title, `${numbers} ${reasonText(reason)}`];
}

const swingComment = ({ cause, event, before, after }, match) => [
  reasonText(event, match) || coachWords().review.causes[cause],
  coachWords().review.swing(percent(before), percent(after)),
];

function heading(match, hand, review) {
  const text = coachWords().review;
  const hands = Array.from({ length: match.hands_scored }, (_, index) => index + 1);
  const onchange = (picked) => (location.hash = reviewLink(match.id, picked));
  const [back, href] = isReviewedFromList() ? [text.backToList, MATCHES_LINK] : [text.back, matchLink(match.id)];
  return [
    el(
      "div",
      { class: "review-head" },
      button(back, { icon: "back", kind: "quiet icon-only", href }),
      el("h2", {}, summary(review)),
      downloadButton(match, "quiet icon-only"),
    ),
    hands.length > 1 && choice("hand", text.hands, { values: hands, labelOf: words().score.hand, current: hand, onchange }),
  ];
}
