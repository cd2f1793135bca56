// Plays a hand against a level, with static files alone. From the repository's root:
//
//   python -m http.server --bind 127.0.0.1     then open http://127.0.0.1:8000/examples/browser/

import { checkView, loadAgent } from "../../js/briscola.js";
import { Hand } from "./hand.js";

const [PERSON, COMPUTER] = [0, 1];
const SUITS = { D: "♦", H: "♥", C: "♣", S: "♠" };
const PAUSE_MS = 900;

const element = (id) => document.getElementById(id);
const say = (text) => (element("status").textContent = text);
const pause = () => new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
const nameOf = (card) => card[0] + SUITS[card[1]];

let current = null;

function face(card, tag = "span") {
  const className = "DH".includes(card[1]) ? "card red" : "card";
  return Object.assign(document.createElement(tag), { className, textContent: nameOf(card) });
}

/** Draws the table. The person's cards can be picked if there is an `onPick`. */
function show(hand, trick, onPick) {
  const { faceUp, stockSize, points } = checkView(hand.view(PERSON));
  const back = () => Object.assign(document.createElement("span"), { className: "card back" });
  const button = (card) => Object.assign(face(card, "button"), { disabled: !onPick, onclick: () => onPick(card) });
  element("theirs").replaceChildren(...hand.cards[COMPUTER].map(back));
  element("trick").replaceChildren(...trick.map((card) => face(card)));
  element("mine").replaceChildren(...hand.cards[PERSON].map(button));
  element("stock").textContent = faceUp
    ? `Briscola: ${nameOf(faceUp)}, under a stock of ${stockSize}`
    : `Briscola: ${SUITS[hand.turnedUp[1]]}`;
  element("points").textContent = `You ${points[0]}, the computer ${points[1]}`;
}

async function playHand() {
  const hand = (current = new Hand(current?.dealer === COMPUTER ? PERSON : COMPUTER));
  say("Dealing…");
  const agent = await loadAgent(`../../checkpoints/${element("level").value}-2p.safetensors`, {
    temperature: Number(element("temperature").value),
  });
  while (hand === current) {
    const { turn, trick, points } = checkView(hand.view(PERSON));
    if (turn === null) return say(points[0] === 60 ? "A draw." : points[0] > 60 ? "You win." : "You lose.");
    say(turn === PERSON ? "Your turn." : "");
    const card =
      turn === PERSON
        ? await new Promise((pick) => show(hand, trick, pick))
        : agent.act(hand.view(COMPUTER)).move;
    hand.play(turn, card);
    show(hand, [...trick, card]);
    say("");
    if (trick.length > 0 || turn === PERSON) await pause();
  }
}

function begin() {
  playHand().catch((error) => say(error.message));
}

element("settings").addEventListener("submit", (event) => {
  event.preventDefault();
  begin();
});
begin();
