// Seats an exported model. This file is all that a game of your own needs.

import * as ort from "onnxruntime-web";

// An action's number is its place here: the 40 cards, weakest first in each suit, then the exchanges.
export const CARDS = [..."DHCS"].flatMap((suit) => [..."24567JQK3A"].map((rank) => rank + suit));
const ACTIONS = [...CARDS, "x2", "x7"];

function numberOf(text) {
  const number = ACTIONS.indexOf(text);
  if (number < 0) throw new Error(`${text} is not a card or an exchange`);
  return number;
}

const single = (number) => new ort.Tensor("int32", [number], [1]);

function padded(texts, width) {
  const numbers = new Int32Array(width).fill(-1);
  numbers.set(texts.map(numberOf));
  return new ort.Tensor("int32", numbers, [1, width]);
}

/** From a model's bytes or URL, a function that gives the move for a view, and its probability. */
export async function loadAgent(model) {
  const session = await ort.InferenceSession.create(model);
  return async (view) => {
    const { action, probabilities } = await session.run({
      dealer: single(view.dealer),
      seat: single(view.seat),
      turned_up: single(numberOf(view.turned_up)),
      trump_exchange: single(view.trump_exchange ? 1 : 0),
      hand: padded(view.hand, 3),
      moves: padded(view.moves, ACTIONS.length),
    });
    const [number] = action.data;
    if (number < 0) throw new Error(`seat ${view.seat} is not on turn, or the model is for another table size`);
    return { move: ACTIONS[number], probability: probabilities.data[number] };
  };
}
