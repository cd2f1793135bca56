import type { Shared } from "./shared.js";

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
  /** The partner's cards now. Only where partners show their cards, and once the stock is gone. */
  partner_hand?: readonly Move[];
}

/** A view as a game gives it: in text, with the hands sorted by number. */
export interface TextView extends View {
  turned_up: string;
  hand: string[];
  moves: string[];
  partner_hand?: string[];
}

export interface GameOptions {
  /** 2, the default, or 4. A seat's side is `seat % 2`. */
  numPlayers?: number;
  /** Whether the trump 2 and 7 may be swapped for the face-up card. */
  trumpExchange?: boolean;
  /** 1, 3 or 5 makes it a match, in which drawn hands do not count. The default is one deal. */
  bestOf?: number | null;
  /** With four players: whether partners see each other's cards once the stock is gone. */
  partnersShow?: boolean;
  /** Chiamata has a `Game` of its own, in "briscola-env/chiamata". */
  variant?: "classic";
  /** An integer of at least 0. It does not give the deals that it gives in Python. */
  seed?: number | null;
  /** The first deal's 40 cards, from the top. */
  deck?: readonly Move[] | null;
  /** The seat that deals first. */
  dealer?: number | null;
}

/** Python's game record. It holds every hidden card. */
export interface GameRecord {
  format: string;
  version: number;
  options: { num_players: number; trump_exchange: boolean; best_of: number | null; partners_show?: boolean };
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
  /** Who then drew which card, the winner first. Empty once the stock is gone. Show a player only their own. */
  drawn: { seat: number; card: string }[];
  /** If it was the hand's last trick, the hand's card points by side. A match has then dealt its next hand. */
  score: [number, number] | null;
}

/** One deal or a match. Bad input throws a BriscolaError, and changes nothing. */
export class Game {
  constructor(options?: GameOptions);
  /** The game at the end of a record, to be played on. The seed deals a match's later hands, as in the unbroken match. */
  static fromRecord(record: GameRecord, options?: { seed?: number | null }): Game;
  readonly over: boolean;
  /** The seat on turn, or null once the game is over. */
  readonly turn: number | null;
  readonly legalMoves: string[];
  /** The card points of each finished hand, by side. */
  readonly scores: [number, number][];
  /** Hands won, by side. */
  readonly wins: [number, number];
  /** By seat: 1 for a win, -1 for a loss, and 0 for a draw or until the game is over. */
  readonly returns: number[];
  readonly canUndo: boolean;
  /** Plays for the seat on turn, and gives the trick that this completes. A match deals its next hand at once. */
  play(move: Move): Trick | null;
  /** Takes back the last move, whoever made it, and gives it. It throws if there is none. No deal changes. */
  undo(): string;
  /** A game that goes on by itself. In a match it is dealt the same later hands. */
  copy(): Game;
  /** All that a seat may know of the current hand. It takes `turn` as it is, and throws for null. */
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

export interface Analysis {
  /** What `act` plays at temperature 0. No move has a higher chance. */
  action: number;
  move: string;
  /** By each legal move's text, its chance of winning the hand, from 0 to 1. A draw counts half. */
  chances: Record<string, number>;
  /** By move, the sampling error of its difference from `move`: half a 95% interval. */
  margins: Record<string, number>;
}

export interface Agent {
  /** The table size that its checkpoint plays. */
  readonly numPlayers: 2 | 4;
  /** The move for a seat that is on turn. A bad view throws a BriscolaError. */
  act(view: View): Answer;
  /** What each move of a seat on turn is worth. It answers a view alike each time, and changes no later move. */
  analyse(view: View): Analysis;
}

export interface Options {
  /** 0, the default, always plays the likeliest move. Higher is more varied, and weaker. */
  temperature?: number;
  /** An integer of at least 0. Agents with one seed make the same series of draws. */
  seed?: number | null;
  /** How many deals of the unseen cards `analyse` tries: 1 to 10,000, and 24 by default. */
  worlds?: number;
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

/**
 * An agent of any strength from 0, the first of `levels`, to 1, the last. Each answer is that of one
 * of the two nearest levels, drawn afresh. `analyse` is the last level's.
 */
export function dial<Level extends { readonly numPlayers: number; act(view: never): Answer }>(
  levels: readonly Level[],
  strength: number,
  options?: { seed?: number | null },
): Level;

/** @internal */
export const shared: Shared;
