import type { Answer, Move } from "./briscola.js";

export { BriscolaError, dial, type Answer, type Move } from "./briscola.js";

/** All that one seat may know of a hand. A move is a card, or as in "pass", "bid K", "bid 2 at 65" and "call H". */
export interface View {
  variant: "chiamata";
  dealer: number;
  seat: number;
  /** The seat's cards now, in any order. */
  hand: readonly Move[];
  /** Every action of this hand by every seat, in order, beginning with the auction. */
  moves: readonly Move[];
}

/** A view as a game gives it: in text, with the hand sorted by number. */
export interface TextView extends View {
  hand: string[];
  moves: string[];
}

export interface GameOptions {
  variant?: "chiamata";
  /** An integer of at least 0. It does not give the deal that it gives in Python. */
  seed?: number | null;
  /** The 40 cards, from the top. */
  deck?: readonly Move[] | null;
  dealer?: number | null;
}

/** Python's game record, with one hand. It holds every hidden card. */
export interface GameRecord {
  format: string;
  version: number;
  options: { variant: "chiamata"; num_players?: number; trump_exchange?: boolean; best_of?: null };
  hands: { dealer: number; deck: string[]; moves: string[] }[];
  /** In the arena's records: who sat where, and the moves that stood in for illegal ones. A game keeps neither. */
  seats?: string[];
  replaced?: number[][];
}

export interface Trick {
  leader: number;
  /** The one led first. */
  cards: string[];
  winner: number;
  points: number;
}

/** One deal for five seats. Bad input throws a BriscolaError, and changes nothing. */
export class Game {
  constructor(options?: GameOptions);
  /** The game at the end of a record, to be played on. There is no later deal for a seed to change. */
  static fromRecord(record: GameRecord, options?: { seed?: number | null }): Game;
  /** True after the last trick, or once all five have passed. */
  readonly over: boolean;
  /** The seat on turn, or null once the game is over. */
  readonly turn: number | null;
  readonly legalMoves: string[];
  /** Game points by seat: 0 until the game is over, and for a hand thrown in. */
  readonly returns: number[];
  readonly canUndo: boolean;
  /** Plays for the seat on turn, and gives the trick that this completes. */
  play(move: Move): Trick | null;
  /** Takes back the last move, whoever made it, and gives it. It throws if there is none. */
  undo(): string;
  /** A game that goes on by itself. */
  copy(): Game;
  /** All that a seat may know. It takes `turn` as it is, and throws for null. */
  view(seat: number | null): TextView;
  record(): GameRecord;
}

/** What follows from a view. */
export interface Position {
  /** The seat on turn, or null once the hand is over. */
  turn: number | null;
  /** What the view's seat may do: nothing when it is not on turn. */
  legalMoves: string[];
  /** The cards on the table, the one led first. */
  trick: string[];
  /** The card points that each seat has taken. */
  points: number[];
  /** The seats that are out of the auction. */
  passed: number[];
  /** The bid that stands, and who made it. */
  bid: string | null;
  caller: number | null;
  /** The points that the caller and the partner need. */
  target: number;
  /** By which that target multiplies the game points. */
  multiplier: number;
  /** Its suit is trump. Null until the call. */
  calledCard: string | null;
  /** Who was dealt the called card, if the view's seat knows. It is the caller if the caller is alone. */
  partner: number | null;
}

export interface Agent {
  readonly numPlayers: 5;
  /** The move for a seat that is on turn, with `probabilities` for all 116 actions. A bad view throws. */
  act(view: View): Answer;
}

export interface Options {
  /** 0, the default, always plays the likeliest move. Higher is more varied, and weaker. */
  temperature?: number;
  /** An integer of at least 0. Agents with one seed make the same series of draws. */
  seed?: number | null;
}

/** The text of each action by its number: the classic game's 42, then the pass, the bids and the calls. */
export const ACTIONS: readonly string[];

/** What follows from a view. It throws a BriscolaError if no deal could lead to it. */
export function checkView(view: View): Position;

/** An agent from a checkpoint's bytes, its URL or, in Node, its path. */
export function loadAgent(
  checkpoint: ArrayBuffer | ArrayBufferView | URL | string,
  options?: Options,
): Promise<Agent>;
