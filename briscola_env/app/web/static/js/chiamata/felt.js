// Draws a scene of Chiamata: the five seats with their bids and points, the called card, and the trick.
import { cardElement } from "../cards.js";
import { classes, el, refill } from "../dom.js";
import { noteOnFriend, seatElement, trickElement } from "../felt.js";
import { trumpBadge } from "../guide.js";
import { preferences } from "../preferences.js";
import { PERSON } from "../seats.js";
import { percent, words } from "../words.js";
import { auctionPanel } from "./auction.js";
import { shortMove, text } from "./words.js";

/** As the classic game's. `extras` may also hold the legal `choices` of the auction, and in a replay a `guess` at the partner. */
export function drawFelt(felt, match, scene, extras = {}) {
  felt.dataset.seats = scene.hands.length;
  const { choices = [], onPlay, advice } = extras;
  const forCards = scene.called ? extras : { advice };
  const seats = scene.hands.map((_, seat) => seatElement(match, scene, seat, forCards, plateParts(match, scene, seat, extras)));
  const trick = trickElement(match, scene);
  trick.firstChild?.setAttribute("data-led", text().led);
  refill(
    felt,
    seats.slice(1),
    scene.called && contractElement(scene),
    trick,
    choices.length > 0 && auctionPanel(scene, choices, { onChoose: onPlay, advice }),
    seats[PERSON],
  );
}

function plateParts(match, scene, seat, { guess, isReplay }) {
  const note = seat !== PERSON && !isReplay && noteOnFriend(match, seat);
  const showsPoints = scene.called && (isReplay || preferences.showPoints || match.count);
  const [chance, role] = [guess?.chances[seat], roleElement(scene, seat)];
  return {
    inside: [
      showsPoints && el("span", { class: "points" }, el("span", { class: "for-reader" }, `${words().score.points} `), scene.points[seat]),
      note && el("small", {}, note),
    ],
    beside: el(
      "div",
      { class: "marks" },
      role || bidsElement(scene, seat),
      chance > 0 && el("span", { class: "guess" }, role ? percent(chance) : text().guess(percent(chance))),
    ),
  };
}

/** Before the called card falls, only a hand that is open on this screen can show its holder. */
function roleElement({ called, caller, partner, hands }, seat) {
  const holdsIt = called && hands[seat].includes(called);
  const isPartner = holdsIt || seat === partner;
  const role = called && (seat === caller ? (isPartner ? "alone" : "caller") : isPartner && "partner");
  return role && el("span", { class: classes("role", { secret: holdsIt }) }, text().roles[role]);
}

/** The seat's last word in the auction, and after it the seat's highest bid. */
function bidsElement({ auction, called, caller }, seat) {
  const said = auction.filter((bid) => bid.seat === seat).map(({ move }) => move);
  if (!said.length) return null;
  const shown = (called && said.findLast((move) => move !== "pass")) || said.at(-1);
  const state = { standing: seat === caller, passed: said.at(-1) === "pass" };
  return el("span", { class: classes("bids-made", state), title: said.map(shortMove).join(", ") }, shortMove(shown));
}

const contractElement = ({ called, target, multiplier }) =>
  el(
    "div",
    { class: "contract" },
    cardElement(called, { "data-card": null, "data-called": called }),
    el(
      "div",
      {},
      el("small", {}, text().called),
      trumpBadge(called[1]),
      el("span", { class: "target" }, el("small", {}, text().target), " ", el("b", {}, target), multiplier > 1 && el("small", {}, ` ×${multiplier}`)),
    ),
  );
