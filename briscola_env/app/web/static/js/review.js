// The coach's screen: each game's findings, and a replay with all cards open.
import { fetchMatch, fetchReview } from "./api.js";
import * as chiamata from "./chiamata/review.js";
import * as classic from "./classic-review.js";
import { coachWords } from "./coach-words.js";
import { button, choice } from "./controls.js";
import { moveCards } from "./dealer.js";
import { el, onKeys, refill } from "./dom.js";
import { feltElement } from "./felt.js";
import { gameOf } from "./games.js";
import { isReviewedFromList } from "./history.js";
import { MATCHES_LINK, matchLink, reviewLink } from "./links.js";
import { downloadButton } from "./result.js";
import { words } from "./words.js";

const FINDINGS = { classic, chiamata };

// A finished hand never changes, and each review costs the server a search for every move.
// Each is kept with the reader's place in it, since a change of settings draws the screen anew.
const opened = new Map();

export async function reviewScreen(mount, id, hand, signal) {
  const text = coachWords().review;
  const key = reviewLink(id, hand);
  if (!opened.has(key)) mount(el("p", { class: "message working", role: "status" }, text.working));
  const [match, review] = await Promise.all([fetchMatch(id), opened.get(key)?.review ?? fetchReview(id, hand)]);
  const place = opened.get(key)?.place ?? { scene: 0, swing: null, list: review.mistakes.length || !review.swings ? "mistakes" : "swings" };
  opened.set(key, { review, place });

  const last = review.scenes.length - 1;
  const stoodIn = match.stood_in?.[hand - 1];
  const isJudged = review.verdicts.length > 0;
  const felt = feltElement();
  const status = el("p", { class: "status", role: "status" });
  const slider = el("input", { type: "range", max: last, "aria-label": text.step, oninput: () => goTo(slider.valueAsNumber) });
  const findings = FINDINGS[match.variant];
  const [overview, moveCursor] = findings.overview(review, match, show);

  function draw() {
    const [title, detail, extras] = findings.comment(review, match, place);
    gameOf(match).drawFelt(felt, match, review.scenes[place.scene], extras);
    refill(status, el("b", {}, title), " ", el("small", {}, detail));
    slider.value = place.scene;
    moveCursor?.(place.scene);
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
        heading(match, hand, findings.summary(review)),
        stoodIn > 0 && el("p", { class: "balance" }, text.stoodIn(stoodIn)),
        overview,
      ),
      isJudged && findings.moments(review, match, place, show),
      table,
    ),
  );
}

/** A choice that has the focus takes the arrow keys, which only someone who came to it by keyboard expects. */
function leaveArrowsToReplay({ target, detail: clicks }) {
  if (clicks > 0 && target.type === "radio") target.blur();
}

function heading(match, hand, title) {
  const text = coachWords().review;
  const hands = Array.from({ length: match.hands_scored }, (_, index) => index + 1);
  function labelOf(deal) {
    const number = gameOf(match).handNumber(match, deal);
    return number ? words().score.hand(number) : words().chiamata.thrownIn;
  }
  const onchange = (picked) => (location.hash = reviewLink(match.id, picked));
  const [back, href] = isReviewedFromList() ? [text.backToList, MATCHES_LINK] : [text.back, matchLink(match.id)];
  return [
    el(
      "div",
      { class: "review-head" },
      button(back, { icon: "back", kind: "quiet icon-only", href }),
      el("h2", {}, title),
      downloadButton(match, "quiet icon-only"),
    ),
    hands.length > 1 && choice("hand", text.hands, { values: hands, labelOf, current: hand, onchange }),
  ];
}
