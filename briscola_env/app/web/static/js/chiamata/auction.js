// The person's choices in the auction: a pass, a bid, or the suit to call.
import { RANKS, cardElement } from "../cards.js";
import { button } from "../controls.js";
import { openDialog } from "../dialog.js";
import { classes, el } from "../dom.js";
import { PERSON } from "../seats.js";
import { cardName, figureOf } from "../words.js";
import { partsOf, shortMove, text } from "./words.js";

const BIDS_IN_SIGHT = 10;
const RANK_BIDS = RANKS.map((rank) => `bid ${rank}`);

/** `choices` are the legal moves, the pass and the lowest bid first. `advice` may give each its value. */
export function auctionPanel(scene, choices, { onChoose, advice }) {
  const worth = (move) => advice?.values[move] !== undefined && el("small", {}, ` ${figureOf(advice, move)}`);
  const option = (move, onPick = onChoose, label = shortMove(move)) =>
    button([label, worth(move)], {
      id: move.replaceAll(" ", "-"),
      "data-move": move,
      kind: classes("", { primary: move === advice?.best }),
      inactive: !choices.includes(move),
      onclick: () => onPick(move),
    });

  function call(move) {
    const card = partsOf(scene.auction.findLast((bid) => bid.move !== "pass").move).rank + partsOf(move).suit;
    const isOwn = scene.hands[PERSON].includes(card);
    const picture = cardElement(card, { "data-card": null, "aria-label": cardName(card) });
    return option(move, onChoose, [picture, el("span", { "aria-hidden": !isOwn && "true" }, isOwn ? text().alone : shortMove(move))]);
  }

  const panel = (kind, ...options) => el("div", { class: `auction ${kind}`, role: "group", "aria-label": text().auction }, options);
  if (choices[0] !== "pass") return panel("calls", choices.map(call));

  const targets = choices.filter((move) => partsOf(move).target);
  const inSight = choices.includes(RANK_BIDS.at(-1)) ? RANK_BIDS : targets.slice(0, BIDS_IN_SIGHT);

  async function chooseTarget() {
    const move = await openDialog("targets", (close) => [
      text().targets.title,
      el("p", { class: "muted" }, text().targets.explanation),
      el("div", { class: "auction", style: { "--column": ((partsOf(targets[0]).target - 1) % 5) + 1 } }, targets.map((target) => withoutId(option(target, close, partsOf(target).target)))),
    ]);
    if (move) onChoose(move);
  }

  const hidesBest = targets.includes(advice?.best) && !inSight.includes(advice.best);
  const more = button(text().twoAt("…"), { id: "targets", kind: hidesBest ? "primary" : "", onclick: chooseTarget });
  return panel("bids", inSight.map((move) => option(move)), option("pass"), targets.some((move) => !inSight.includes(move)) && more);
}

const withoutId = (element) => (element.removeAttribute("id"), element);
