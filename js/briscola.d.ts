/** A card or an exchange: its text, such as "AS" or "x2", or its number. */
export type Move = string | number;

/** All that one seat may know of a hand. */
export interface View {
  /** 2, or 4 in teams. */
  num_players: number;
  trump_exchange: boolean;
  dealer: number;
  seat: number;
  /** The card first turned up, even after an exchange. */
  turned_up: Move;
  /** The seat's cards now, in any order. */
  hand: readonly Move[];
  /** Every action of this hand by every seat, in order. */
  moves: readonly Move[];
}

/** What follows from a view. */
export interface Position {
  /** The seat on turn, or null once the hand is over. */
  turn: number | null;
  /** What the view's seat may do: nothing when it is not on turn. */
  legalMoves: string[];
  /** The cards on the table, the one led first. */
  trick: string[];
  /** The card under the stock, or null once it has been drawn. */
  faceUp: string | null;
  /** The cards still to be drawn, the face-up one included. */
  stockSize: number;
  points: [ours: number, theirs: number];
}

export interface Answer {
  /** A card's number, or 40 or 41 for an exchange, after which the same seat is on turn. */
  action: number;
  /** The same action as text. */
  move: string;
  /** For each of the 42 actions; 0 where illegal. At temperature 0, those of temperature 1. */
  probabilities: number[];
}

export interface Agent {
  /** The table size that its checkpoint plays. */
  readonly numPlayers: 2 | 4;
  /** The move for a seat that is on turn. A bad view throws a BriscolaError. */
  act(view: View): Answer;
}

export interface Options {
  /** 0, the default, always plays the likeliest move. Higher is more varied, and weaker. */
  temperature?: number;
  /** An integer of at least 0. Agents with one seed make the same series of draws. */
  seed?: number | null;
}

/** Input that cannot be used. The message names the cause. */
export class BriscolaError extends Error {}

/** The text of each action by its number: the 40 cards, then the two exchanges. */
export const ACTIONS: readonly string[];

/** What follows from a view. It throws a BriscolaError if no deal could lead to it. */
export function checkView(view: View): Position;

/** An agent from a checkpoint's bytes, its URL or, in Node, its path. */
export function loadAgent(
  checkpoint: ArrayBuffer | ArrayBufferView | URL | string,
  options?: Options,
): Promise<Agent>;
