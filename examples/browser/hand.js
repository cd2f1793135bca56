// Your game's own engine goes here. This one deals a two-player hand, and keeps its hidden cards.

import { ACTIONS, checkView } from "../../js/briscola.js";

export class Hand {
  moves = [];
  cards = [[], []];

  constructor(dealer) {
    const unshuffled = ACTIONS.slice(0, 40);
    const pick = () => unshuffled.splice(Math.floor(Math.random() * unshuffled.length), 1)[0];
    this.stock = Array.from({ length: 40 }, pick);
    this.dealer = dealer;
    this.turnedUp = this.stock.at(-1);
    for (let round = 0; round < 3; round++) this.#draw(1 - dealer);
  }

  /** All that a seat may know, which is all that the agent is given. */
  view(seat) {
    const { dealer, turnedUp, moves } = this;
    return { num_players: 2, trump_exchange: false, dealer, seat, turned_up: turnedUp, hand: this.cards[seat], moves };
  }

  play(seat, card) {
    const [led] = checkView(this.view(seat)).trick;
    this.cards[seat] = this.cards[seat].filter((held) => held !== card);
    this.moves.push(card);
    if (led) this.#draw(this.#beats(card, led) ? seat : 1 - seat);
  }

  #beats(card, led) {
    return card[1] === led[1] ? ACTIONS.indexOf(card) > ACTIONS.indexOf(led) : card[1] === this.turnedUp[1];
  }

  #draw(first) {
    for (const seat of [first, 1 - first]) this.cards[seat].push(...this.stock.splice(0, 1));
  }
}
