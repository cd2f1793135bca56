// The match screen's elements. It draws what it is given, and leaves every decision to `actions`.
import { button } from "./controls.js";
import { moveCards } from "./dealer.js";
import { el, refill } from "./dom.js";
import { drawFelt, feltElement } from "./felt.js";
import { scoringCardValues } from "./guide.js";
import { reviewLink } from "./links.js";
import { changes, headline, hintText, news } from "./narration.js";
import { preferences } from "./preferences.js";
import { resultPanel } from "./result.js";
import { scoreboard } from "./scoreboard.js";
import { percent, swappedRank, words } from "./words.js";

export class MatchView {
  #actions;
  #scene = null;
  #felt = feltElement();
  #score = el("section", { class: "score panel" });
  #status = el("p", { class: "status", role: "status" });
  #offers = el("div", { class: "offers" });
  #tools = el("div", { class: "tools" });
  #overlay = el("div", { class: "overlay" });
  #log = el("div", { class: "for-reader", role: "log" });

  constructor(actions) {
    this.#actions = actions;
    this.#felt.addEventListener("click", ({ detail }) => detail < 2 && actions.gather());
    this.element = el(
      "div",
      { class: "match", tabindex: -1 },
      this.#score,
      el("div", { class: "table" }, this.#felt, this.#log, el("div", { class: "prompt" }, this.#status, this.#offers), this.#overlay),
      this.#tools,
      el("aside", { class: "values panel" }, el("h2", {}, words().cardValues), scoringCardValues()),
    );
  }

  /** Take every control away while the server or an animation is at work. */
  freeze() {
    this.element.ariaBusy = "true";
    for (const control of this.element.querySelectorAll("button")) control.ariaDisabled = "true";
  }

  /** Show at once which card was picked, while the server thinks. */
  lift(card) {
    this.#felt.querySelector(`#card-${card}`)?.classList.add("chosen");
  }

  /** Move the cards to a scene, with the controls still frozen. */
  async animateTo(match, scene) {
    refill(this.#overlay);
    refill(this.#offers);
    await moveCards(this.#felt, this.#scene, scene, () => {
      drawFelt(this.#felt, match, scene);
      refill(this.#score, scoreboard(match, scene));
      this.#narrate(match, scene);
    });
  }

  /** Deal the first cards onto an empty table. */
  deal(match) {
    this.#felt.replaceChildren();
    return moveCards(this.#felt, null, match.scene, () => drawFelt(this.#felt, match, match.scene));
  }

  /** Draw the match at rest, with its controls. */
  show(match, hint) {
    const actions = this.#actions;
    const onTurn = match.phase === "your_turn";
    const advice = hint && { chances: hint.chances, best: hint.move };
    drawFelt(this.#felt, match, match.scene, { onPlay: onTurn ? actions.play : null, advice });
    this.#narrate(match, match.scene, hint);
    refill(this.#score, scoreboard(match, match.scene));
    refill(this.#offers, this.#offersFor(match, hint));
    refill(this.#tools, this.#toolsFor(match));
    refill(this.#overlay, match.count && resultPanel(match, { onNextHand: actions.goOn, onPlayAgain: actions.playAgain }));
    if (!document.querySelector("dialog")) this.#overlay.firstChild?.focus();
    this.element.dataset.phase = match.phase;
    this.element.ariaBusy = "false";
  }

  /** Move the focus along the person's cards. */
  focusCard(step) {
    const cards = [...this.#felt.querySelectorAll("button")];
    const index = cards.indexOf(document.activeElement);
    cards.at(index < 0 ? Math.min(step, 0) : (index + step) % cards.length)?.focus();
  }

  #narrate(match, scene, hint) {
    const spoken = changes(this.#scene, scene, match);
    if (spoken) this.#log.replaceChildren(...[...this.#log.children].slice(-4), el("p", {}, spoken));
    this.#scene = scene;
    const title = headline(scene, preferences.showPoints, match);
    const detail = hint ? hintText(hint) : news(scene, match);
    // Writing the same words again would have a screen reader repeat them.
    if (this.#status.textContent !== `${title} ${detail}`) {
      refill(this.#status, el("b", {}, title), " ", el("small", {}, detail));
    }
  }

  #offersFor(match, hint) {
    const exchange = ({ move }) =>
      button(words().swap(swappedRank(move)) + (hint ? ` · ${percent(hint.chances[move])}` : ""), {
        kind: hint?.move === move ? "primary" : "",
        onclick: () => this.#actions.play(move),
      });
    const goOn = button(words().goOn, { id: "go-on", kind: "primary", onclick: this.#actions.gather });
    return match.phase === "trick_over" ? goOn : match.exchanges.map(exchange);
  }

  #toolsFor(match) {
    const tool = (name, icon, isActive) =>
      button(words().tools[name], { id: name, icon, inactive: !isActive, onclick: this.#actions[name] });
    return [
      tool("undo", "undo", match.can_undo),
      tool("hint", "hint", match.phase === "your_turn"),
      tool("cardsLeft", "cards", !match.count),
      match.hands_scored > 0 &&
        button(words().review.title, { icon: "graph", href: reviewLink(match.id, match.hands_scored) }),
    ];
  }
}
