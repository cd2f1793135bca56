// Plays a hand against a level, with static files alone. From the repository's root:
//
//   python -m http.server --bind 127.0.0.1     then open http://127.0.0.1:8000/examples/browser/

import { Game, checkView, loadAgent } from "../../js/briscola.js";

const [PERSON, COMPUTER] = [0, 1];
const SUITS = { D: "♦", H: "♥", C: "♣", S: "♠" };

const element = (id) => document.getElementById(id);
const say = (text) => (element("status").textContent = text);
const pause = () => new Promise((resolve) => setTimeout(resolve, 1000));
const nameOf = (card) => card[0] + SUITS[card[1]];
const face = (card) => ({ className: "DH".includes(card[1]) ? "card red" : "card", textContent: nameOf(card) });
const span = (properties) => Object.assign(document.createElement("span"), properties);
const load = (level) => loadAgent(`../../checkpoints/${level}-v2-2p.safetensors`);

let current = null;

/** Draws the table. The person may pick a card, or ask for a hint, if there is an `onPick`. */
function show(game, { trick, onPick, onHint } = {}) {
  const view = game.view(PERSON);
  const { faceUp, stockSize, points, trick: laid } = checkView(view);
  element("table").hidden = false;
  element("theirs").replaceChildren(...game.view(COMPUTER).hand.map(() => span({ className: "card back" })));
  element("trick").replaceChildren(...(trick?.cards ?? laid).map((card) => span(face(card))));
  element("stock").textContent = faceUp
    ? `Briscola: ${nameOf(faceUp)}, under a stock of ${stockSize}`
    : `Briscola: ${SUITS[view.turned_up[1]]}`;
  element("points").textContent = `You ${points[0]}, the computer ${points[1]}`;

  // The buttons are never replaced or disabled, since either would drop the keyboard's focus.
  const [buttons, focused] = [[...element("mine").children], document.activeElement];
  buttons.forEach((button, index) => {
    const card = view.hand[index];
    Object.assign(button, card && face(card), { hidden: !card, ariaDisabled: !onPick, onclick: () => onPick?.(card) });
  });
  Object.assign(element("hint"), { ariaDisabled: !onPick, onclick: onHint ?? null });
  if (focused.hidden) (buttons[view.hand.length - 1] ?? element("deal")).focus();
}

function hint(expert, view) {
  const { move, chances } = expert.analyse(view);
  const figures = Object.entries(chances).map(([card, chance]) => `${nameOf(card)} ${Math.round(100 * chance)}%`);
  say(`Expert would play ${nameOf(move)}. Chances of winning: ${figures.join(", ")}.`);
}

async function playHand(game) {
  element("table").hidden = true;
  say("Dealing…");
  const [opponent, expert] = await Promise.all([element("level").value, "expert"].map(load));
  while (game === current && !game.over) {
    const view = game.view(game.turn);
    if (view.seat === PERSON) say("Your turn.");
    const move =
      view.seat === PERSON
        ? await new Promise((onPick) => show(game, { onPick, onHint: () => hint(expert, view) }))
        : opponent.act(view).move;
    const trick = game.play(move);
    show(game, { trick });
    const taker = trick?.winner === PERSON ? "You take" : "The computer takes";
    say(trick ? `${taker} the trick: ${trick.points} points.` : "");
    if (trick || view.seat === PERSON) await pause();
  }
  if (game === current) say(["You lose.", "A draw.", "You win."][1 + game.returns[PERSON]]);
}

function deal() {
  const game = (current = new Game());
  playHand(game).catch((error) => game === current && say(error.message));
}

element("deal").onclick = deal;
deal();
