// A match of one person against the computer. It follows app/table/table.py, and a test holds it to that.
import { shared } from "../../../js/briscola.js";
import { chiamata } from "./chiamata.js";
import { classic } from "./classic.js";
import { cardsIn, movesOf, scenesOf } from "./scenes.js";

/** @import { Game as ClassicGame } from "../../../js/briscola.js" */
/** @import { Game as ChiamataGame } from "../../../js/chiamata.js" */
/** @import { Scene } from "./scenes.js" */

/** One hand. @typedef {ClassicGame | ChiamataGame} AnyGame */

/**
 * @typedef {object} Options
 * @property {"classic" | "chiamata"} variant
 * @property {number} num_players
 * @property {boolean} trump_exchange
 * @property {boolean} partners_show
 * @property {number} length The best of so many hands or, in Chiamata, how many are played out.
 * @property {string} opponent
 * @property {string | null} partner
 */

/**
 * What each game does in its own way. `position`, `noted` and `gathered` give the parts of a scene that change.
 * @template {AnyGame} Game
 * @template {Scene} Own
 * @typedef {object} Rules
 * @property {number[]} lengths
 * @property {(options: Options, dealer: number | null) => Game} deal
 * @property {(record: any) => Game} fromRecord
 * @property {Omit<Own, keyof Scene>} opening
 * @property {(game: Game) => Partial<Own>} position
 * @property {(before: Own, made: { seat: number, move: string }) => Partial<Own>} noted
 * @property {(before: Own, trick: NonNullable<ReturnType<Game["play"]>>) => Partial<Own>} gathered
 * @property {(scene: Own) => unknown} revealed Undo cannot go back over a change in this.
 * @property {(scene: Own, options: Options) => number[]} openSeats Whose cards the person sees.
 * @property {(scored: Game[], options: Options) => boolean} isOver
 * @property {(scored: Game[], options: Options) => object} standing The match's length and score.
 * @property {(game: Game) => number[]} resultOf
 * @property {(table: { options: Options, scenes: Own[], legalMoves: string[], justScored: Game | null }) => object} details
 *   What the person may do besides playing a card, and the `count` of a hand just scored.
 * @property {(scored: Game[], options: Options) => { text: string, suffix: string }} fileOf
 */

export const PERSON = 0;
const PARTNER = 2;
const { refuse, shown } = shared;

/** @type {Map<string, Rules<any, any>>} */
const RULES = new Map(Object.entries({ classic, chiamata }));

/** @param {Options} options */
function rulesFor({ variant, length }) {
  const rules = RULES.get(variant) ?? refuse(`there is no game ${shown(variant)}`);
  return rules.lengths.includes(length) ? rules : refuse(`a match cannot have the length ${shown(length)}`);
}

/** A method that is called at the wrong moment throws, and changes nothing. */
export class Table {
  /** A finished trick is on the table. The game has drawn and scored, but nobody has seen it. */
  trickWaits = false;
  assisted = false;

  /**
   * A new match or, with the record of each hand so far, one that goes on.
   * @param {Options} options
   * @param {unknown[]} [records]
   */
  constructor(options, records) {
    this.options = options;
    this.rules = rulesFor(options);
    const first = this.rules.deal(options, null);
    /** @type {AnyGame[]} */
    this.games = records?.map(this.rules.fromRecord) ?? [first];
    /** @param {AnyGame} game */
    const tableOf = (game) => JSON.stringify(game.record().options);
    const fits = this.games.every((game) => tableOf(game) === tableOf(first) && (game.over || game === this.game));
    if (!this.game || !fits || this.game.returns.length !== options.num_players) refuse("these hands are no such match");
  }

  get game() {
    return this.games[this.games.length - 1];
  }

  get justScored() {
    return this.game.over && !this.trickWaits ? this.game : null;
  }

  /** The hands that are over, and whose cards are no secret any more. */
  get scored() {
    return this.justScored ? this.games : this.games.slice(0, -1);
  }

  get phase() {
    if (this.trickWaits) return "trick_over";
    if (this.game.over) return this.rules.isOver(this.games, this.options) ? "match_over" : "hand_over";
    return this.game.turn === PERSON ? "your_turn" : "computer_turn";
  }

  /** What the person may do now. */
  get legalMoves() {
    return this.phase === "your_turn" ? this.game.legalMoves : [];
  }

  /** This hand up to what is on the table now, with all cards open. */
  get scenes() {
    return scenesOf(this.rules, this.game).slice(0, this.trickWaits ? -1 : undefined);
  }

  get played() {
    return cardsIn(movesOf(this.game));
  }

  /** With the hands that the person may not see face down. @param {Scene} scene */
  seen(scene) {
    const open = this.rules.openSeats(scene, this.options);
    return { ...scene, hands: scene.hands.map((hand, seat) => (open.includes(seat) ? hand : hand.map(() => null))) };
  }

  /** How many moves Undo takes back: the person's last, and all after it. 0 if it cannot. */
  get undoable() {
    if (this.justScored) return 0;
    const { scenes, rules } = this;
    const now = rules.revealed(scenes.at(-1));
    const beforeMoves = scenes.slice(0, -1).filter(({ taker }) => taker === null);
    return 1 + beforeMoves.toReversed().findIndex((then) => then.turn === PERSON && rules.revealed(then) === now);
  }

  /** @param {string} move */
  play(move) {
    this.#requireTurn();
    this.#move(move);
  }

  /** Play the computer's seats until the table waits for the person. @param {(level: string, view: any) => Promise<string>} act */
  async computerMoves(act) {
    const { opponent, partner } = this.options;
    while (this.phase === "computer_turn") {
      const view = this.game.view(this.game.turn);
      this.#move(await act(partner && view.seat === PARTNER ? partner : opponent, view));
    }
  }

  /** Gather the finished trick and draw, or deal the next hand. */
  goOn() {
    if (this.phase === "hand_over") {
      this.games.push(this.rules.deal(this.options, (this.game.view(PERSON).dealer + 1) % this.options.num_players));
    } else if (this.trickWaits) {
      this.trickWaits = false;
    } else {
      refuse("there is no trick to gather, and no hand to deal");
    }
  }

  undo() {
    const moves = this.undoable || refuse("there is nothing to undo");
    for (let undone = 0; undone < moves; undone++) this.game.undo();
    [this.trickWaits, this.assisted] = [false, true];
  }

  /**
   * @template Answer
   * @param {(view: any) => Promise<Answer>} ask
   */
  async hint(ask) {
    this.#requireTurn();
    const answer = await ask(this.game.view(PERSON));
    this.assisted = true;
    return answer;
  }

  /** What Cards left shows, which is help on the person's turn. */
  cardsLeft() {
    this.assisted ||= this.phase === "your_turn";
    return { played: this.played };
  }

  #requireTurn() {
    if (this.phase !== "your_turn") refuse("it is not your turn");
  }

  /** @param {string} move */
  #move(move) {
    this.trickWaits = this.game.play(move) !== null;
  }
}
