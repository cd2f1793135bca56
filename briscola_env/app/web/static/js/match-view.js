// The match screen's elements. It draws what it is given, and leaves every decision to `actions`.
import { absences } from "./absence.js";
import { button } from "./controls.js";
import { moveCards } from "./dealer.js";
import { el, refill } from "./dom.js";
import { feltElement } from "./felt.js";
import { gameOf } from "./games.js";
import { scoringCardValues } from "./guide.js";
import { reviewLink } from "./links.js";
import { changes, headline } from "./narration.js";
import { preferences } from "./preferences.js";
import { resultPanel } from "./result.js";
import { PERSON } from "./seats.js";
import { soundChanges } from "./sounds.js";
import { percent, swappedRank, words } from "./words.js";

const READING_THE_COUNT = 1500;
const LATE_TAP = 900;

export class MatchView {
  #actions;
  #scene = null;
  #countShownAt = null;
  /** The match and the hint as they were last at rest, and what has been drawn over them since. */
  #atRest;
  #onTheWay = null;
  #lifted = null;
  #hasOfferedToGoOn = false;
  #hasOfferedCalls = false;
  #lateTapTimer;
  #felt = feltElement();
  #score = el("section", { class: "score panel" });
  #status = el("p", { class: "status", role: "status" });
  #offers = el("div", { class: "offers" });
  #absences = el("div", { class: "absences", "aria-live": "polite" });
  #tools = el("div", { class: "tools" });
  #overlay = el("div", { class: "overlay" });
  #values = el("aside", { class: "values panel" });
  #log = el("div", { class: "for-reader", role: "log" });

  /** What `actions` lacks is not offered: friends have no `undo`, `hint` or `gather`. */
  constructor(actions) {
    this.#actions = actions;
    this.#felt.addEventListener("click", ({ detail }) => detail < 2 && actions.gather?.());
    const prompt = el("div", { class: "prompt" }, this.#status, this.#offers);
    this.element = el(
      "div",
      { class: "match", tabindex: -1 },
      this.#score,
      el("div", { class: "table" }, this.#felt, this.#log, prompt, this.#overlay),
      el("div", { class: "aside" }, this.#absences, this.#tools),
      this.#values,
    );
    this.#drawValues();
  }

  get scene() {
    return this.#scene;
  }

  /** The cards that may be played, of which an auction has none. */
  get ownCards() {
    return this.#scene.called === null ? [] : this.#scene.hands[PERSON];
  }

  /** A pass and the bids open to the person, the lowest first. */
  get bids() {
    const { choices } = this.#atRest[0];
    return choices?.[0] === "pass" ? choices : [];
  }

  get countIsNew() {
    return this.#countShownAt !== null && performance.now() - this.#countShownAt < READING_THE_COUNT;
  }

  /** Take the controls away while the server or the computer is at work. Cards left and the score sheet stay. */
  freeze() {
    this.element.ariaBusy = "true";
    for (const control of this.element.querySelectorAll("button:not(#cardsLeft, #sheet)")) control.ariaDisabled = "true";
  }

  /** Show at once which card or bid was picked, while the server thinks. */
  lift(move) {
    this.#lifted = move;
    this.#felt.querySelector(`[data-move="${move}"]`)?.classList.add("chosen");
    if (this.bids.length) this.#ignoreLateTaps();
  }

  /** The auction's next choices take the place of the last, where a second tap on a bid may yet land. */
  #ignoreLateTaps() {
    this.#felt.classList.add("ignores-taps");
    clearTimeout(this.#lateTapTimer);
    this.#lateTapTimer = setTimeout(() => this.#felt.classList.remove("ignores-taps"), LATE_TAP);
  }

  /** Draw the match for the first time, with its cards dealt onto the table or already on it. */
  begin(match, isDeal) {
    if (isDeal) moveCards(this.#felt, null, match.scene, () => this.#show(match));
    else this.#show(match);
  }

  /** Move the cards to a scene on the way, with the controls still frozen. */
  async animateTo(match, scene) {
    refill(this.#overlay);
    refill(this.#offers);
    await moveCards(this.#felt, this.#scene, scene, () => this.#showStep(match, scene));
  }

  /** Draw the same moment in a new language or pack. */
  repaint() {
    const [onTheWay, lifted, isFrozen] = [this.#onTheWay, this.#lifted, this.element.ariaBusy === "true"];
    this.#drawValues();
    if (onTheWay) {
      this.#showStep(...onTheWay);
      refill(this.#tools, this.#toolsFor(this.#atRest[0]));
    } else {
      this.#show(...this.#atRest);
    }
    if (isFrozen) this.freeze();
    if (lifted) this.lift(lifted);
  }

  /** Bring the match to rest. Resolves as soon as it is drawn: its controls work while the cards still land. */
  settle(match, hint) {
    return new Promise((resolve, reject) => {
      moveCards(this.#felt, this.#scene, match.scene, () => resolve(this.#show(match, hint))).catch(reject);
    });
  }

  #drawValues() {
    refill(this.#values, el("h2", {}, words().cardValues), scoringCardValues());
  }

  #showStep(match, scene) {
    this.#onTheWay = [match, scene];
    gameOf(match).drawFelt(this.#felt, match, scene);
    refill(this.#score, gameOf(match).scoreboard(match, scene));
    this.#narrate(match, scene);
  }

  #show(match, hint) {
    [this.#atRest, this.#onTheWay, this.#lifted] = [[match, hint], null, null];
    const actions = this.#actions;
    const advice = hint && { ...hint, best: hint.move };
    // Among friends a card tapped out of turn is answered in words. The computer is never so slow.
    const onEarlyPlay = match.names && actions.play;
    gameOf(match).drawFelt(this.#felt, match, match.scene, { onPlay: match.phase === "your_turn" && actions.play, onEarlyPlay, advice, choices: match.choices });
    const offersCalls = match.choices?.length > 0 && !this.bids.length;
    if (offersCalls && !this.#hasOfferedCalls) this.#ignoreLateTaps();
    this.#hasOfferedCalls = offersCalls;
    this.#narrate(match, match.scene, hint);
    refill(this.#score, gameOf(match).scoreboard(match, match.scene));
    this.#showOffers(match, hint);
    refill(this.#absences, absences(match, actions.handOver));
    refill(this.#tools, this.#toolsFor(match));
    this.#showCount(match);
    this.element.dataset.phase = match.phase;
    this.element.dataset.revision = match.revision;
    this.element.ariaBusy = "false";
  }

  #showCount(match) {
    const isNew = Boolean(match.count) && this.#countShownAt === null;
    const onward = { onNextHand: this.#actions.goOn, onPlayAgain: this.#actions.playAgain };
    refill(this.#overlay, match.count && resultPanel(match, gameOf(match).count(match), onward));
    this.#overlay.classList.toggle("new", isNew);
    if (isNew && !document.querySelector("dialog")) this.#overlay.firstChild.focus();
    this.#countShownAt = match.count ? (this.#countShownAt ?? performance.now()) : null;
  }

  /** Move the focus along the person's cards and bids. */
  focusCard(step) {
    const cards = [...this.#felt.querySelectorAll("button")];
    const index = cards.indexOf(document.activeElement);
    cards.at(index < 0 ? Math.min(step, 0) : (index + step) % cards.length)?.focus();
  }

  #narrate(match, scene, hint) {
    const spoken = changes(this.#scene, scene, match);
    if (spoken) this.#log.replaceChildren(...[...this.#log.children].slice(-4), el("p", {}, spoken));
    soundChanges(this.#scene, scene);
    this.#scene = scene;
    const title = headline(scene, preferences.showPoints, match);
    const detail = hint ? gameOf(match).hintText(hint, scene) : gameOf(match).news(scene, match);
    this.#status.classList.toggle("advises", Boolean(hint));
    // Writing the same words again would have a screen reader repeat them.
    if (this.#status.textContent !== `${title} ${detail}`) {
      refill(this.#status, el("b", {}, title), " ", el("small", {}, detail));
    }
  }

  #showOffers(match, hint) {
    const exchange = ({ move }) =>
      button([words().swap(swappedRank(move)), hint && el("small", {}, ` ${percent(hint.chances[move])}`)], {
        kind: hint?.move === move ? "primary" : "",
        onclick: () => this.#actions.play(move),
      });
    const goOn = button(words().goOn, { id: "go-on", kind: "primary", onclick: this.#actions.gather });
    const offersToGoOn = match.phase === "trick_over" && Boolean(this.#actions.gather);
    const { exchanges = [] } = match;
    refill(this.#offers, offersToGoOn ? goOn : exchanges.map(exchange));
    // A swap takes Continue's place, where a tap that was meant for that may yet land.
    if (this.#hasOfferedToGoOn && exchanges.length) {
      this.#offers.inert = true;
      setTimeout(() => (this.#offers.inert = false), LATE_TAP);
    }
    this.#hasOfferedToGoOn = offersToGoOn;
  }

  #toolsFor(match) {
    const tool = (name, icon, isActive) =>
      this.#actions[name] && button(words().tools[name], { id: name, icon, inactive: !isActive, onclick: this.#actions[name] });
    return [
      tool("undo", "undo", match.can_undo),
      tool("hint", "hint", match.phase === "your_turn"),
      match.cards_left !== false && tool("cardsLeft", "cards", !match.count),
      match.hands_scored > 0 &&
        button(words().review.title, { icon: "graph", href: reviewLink(match.id, match.hands_scored) }),
    ];
  }
}
