// The rules of Briscola Chiamata, and a player for its checkpoints. It needs briscola.js beside it. MIT licence.
//
//   const agent = await loadAgent("standard-5p.safetensors");
//   const game = new Game();
//   while (!game.over) game.play(agent.act(game.view(game.turn)).move);

/** @import * as Api from "./chiamata.js" */
/** @import { Answer, Move } from "./briscola.js" */

import { ACTIONS as CLASSIC_ACTIONS, shared } from "./briscola.js";

export { BriscolaError, dial } from "./briscola.js";

const { refuse, located, shown, range, ascending, suitOf, rankOf, pointsOf, beats } = shared;
const { checkKeys, checkVariant, checkRecord, checkOnTurn, asInteger, asList, asCards, asDeck } = shared;

const VARIANT = "chiamata";
const SEATS = 5;
const HAND_SIZE = 8;
const TOTAL_POINTS = 120;
const CARDS = 40;
const [PASS, FIRST_BID, BID_TWO, FIRST_CALL] = [42, 43, 52, 112];
/** Every bid, the passes, the call and the cards. */
const LONGEST_HAND = FIRST_CALL - FIRST_BID + (SEATS - 1) + 1 + CARDS;

/** The text of each action by its number. */
export const ACTIONS = Object.freeze([
  ...CLASSIC_ACTIONS,
  "pass",
  ...[..."A3KQJ76542"].map((rank) => `bid ${rank}`),
  ...range(FIRST_CALL - BID_TWO - 1).map((step) => `bid 2 at ${62 + step}`),
  ...[..."DHCS"].map((suit) => `call ${suit}`),
]);

/** @param {readonly number[]} actions */
const textsOf = (actions) => actions.map((action) => ACTIONS[action]);
/** @param {readonly number[]} numbers */
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
/** @type {(seat: number, steps?: number) => number} */
const seatAfter = (seat, steps = 1) => (seat + steps) % SEATS;
/** Every seat in the order of play. @param {number} first */
const seatsFrom = (first) => range(SEATS).map((steps) => seatAfter(first, steps));
/** @param {number} bid */
const rankBid = (bid) => Math.max(0, BID_TWO - bid);

// ---- The rules, as an onlooker follows them: everything but the hidden cards.

/** @typedef {{ seat: number, card: number }} Play */

/** Of these cards of one trick, the one that is taking it. @type {(plays: Play[], trump: number) => Play} */
const bestOf = (plays, trump) => plays.reduce((best, play) => (beats(play.card, best.card, trump) ? play : best));
/** @param {Play[]} plays */
const stakeOf = (plays) => sum(plays.map(({ card }) => pointsOf(card)));

class Table {
  /** @type {number[]} */
  moves = [];
  /** Each seat's bids. @type {number[][]} */
  bids = range(SEATS).map(() => []);
  /** @type {Set<number>} */
  passed = new Set();
  /** The bid that stands. */
  bid = PASS;
  /** Who made it. @type {number | null} */
  caller = null;
  /** @type {number | null} */
  called = null;
  /** Every card played. @type {Play[]} */
  plays = [];
  points = range(SEATS).map(() => 0);

  /** @param {number} dealer */
  constructor(dealer) {
    this.dealer = dealer;
    this.turn = seatAfter(dealer);
  }

  get isBidding() {
    return this.passed.size < (this.caller === null ? SEATS : SEATS - 1);
  }

  get over() {
    return this.plays.length === CARDS || this.passed.size === SEATS;
  }

  /** -1 until it is called. */
  get trump() {
    return this.called === null ? -1 : suitOf(this.called);
  }

  get target() {
    return 61 + Math.max(0, this.bid - BID_TWO);
  }

  get multiplier() {
    return Math.floor((this.target - 51) / 10);
  }

  /** The cards on the table. */
  get trick() {
    return this.plays.slice(this.plays.length - (this.plays.length % SEATS));
  }

  get played() {
    return this.plays.map(({ card }) => card);
  }

  /** Who has played the called card. */
  get unmasked() {
    return this.plays.find(({ card }) => card === this.called)?.seat ?? null;
  }

  /** @param {number} seat */
  playedBy(seat) {
    return this.plays.filter((play) => play.seat === seat).map(({ card }) => card);
  }

  /** The points of the caller and, if one is given, the partner. @param {number | null} partner */
  callersPoints(partner) {
    return sum(this.points.filter((_, seat) => seat === this.caller || seat === partner));
  }

  /** The actions open to the seat on turn, were it holding `hand`. @param {number[]} hand */
  legalActions(hand) {
    if (this.called !== null) return hand;
    return this.over ? [] : range(ACTIONS.length).filter((action) => !this.outOfPlace(action));
  }

  /** Why nobody could make this move now, whatever their cards, if there is a reason. @param {number} action */
  outOfPlace(action) {
    if (action >= CARDS && action < PASS) return "Chiamata has no exchange";
    if (this.called !== null) return action >= PASS ? "the auction is over, and the suit has been called" : null;
    if (!this.isBidding) return action < FIRST_CALL ? "the auction is over, and the caller must name a suit" : null;
    if (action < CARDS) return "no card is played until the auction has ended";
    if (action >= FIRST_CALL) return "a suit is called only once the other four have passed";
    const isTooLow = action >= FIRST_BID && action <= this.bid;
    return isTooLow ? `a bid must go beyond the last, which was '${ACTIONS[this.bid]}'` : null;
  }

  /** @param {number} action */
  play(action) {
    this.moves.push(action);
    if (action < CARDS) {
      this.lay(action);
    } else if (action < FIRST_CALL) {
      this.speak(action);
    } else {
      this.called = 10 * (action - FIRST_CALL) + rankBid(this.bid);
      this.turn = seatAfter(this.dealer);
    }
  }

  /** @param {number} action */
  speak(action) {
    if (action === PASS) {
      this.passed.add(this.turn);
    } else {
      [this.bid, this.caller] = [action, this.turn];
      this.bids[this.turn].push(action);
    }
    // The last one left is the caller, who names the suit.
    this.turn = seatsFrom(seatAfter(this.turn)).find((seat) => !this.passed.has(seat)) ?? this.turn;
  }

  /** @param {number} card */
  lay(card) {
    this.plays.push({ seat: this.turn, card });
    this.turn = seatAfter(this.turn);
    if (this.trick.length > 0) return;
    const finished = this.plays.slice(-SEATS);
    this.turn = bestOf(finished, this.trump).seat;
    this.points[this.turn] += stakeOf(finished);
  }

  /** Each seat's game points, once the hand has been played out. */
  get returns() {
    const { caller, unmasked: partner } = this;
    if (this.plays.length < CARDS) return range(SEATS).map(() => 0);
    const taken = this.callersPoints(partner);
    const stakes = (taken >= this.target ? 1 : -1) * this.multiplier * (taken === 0 || taken === TOTAL_POINTS ? 2 : 1);
    const callersShare = partner === caller ? 4 : 2;
    return range(SEATS).map((seat) => stakes * (seat === caller ? callersShare : seat === partner ? 1 : -1));
  }
}

// ---- Reading input.

/** @param {string} text */
const squeezed = (text) => text.replace(/\s/g, "").toUpperCase();
const NUMBERS = new Map(ACTIONS.map((text, action) => [squeezed(text), action]));

/** @type {(value: unknown, name: string) => number} */
function asAction(value, name) {
  if (typeof value !== "string") return asInteger(value, `${name}: an action's number`, ACTIONS.length - 1);
  const advice = "write a card as in 'AS', or 'pass', 'bid K', 'bid 2 at 65' or 'call H'";
  return NUMBERS.get(squeezed(value)) ?? refuse(`${name}: ${shown(value)} is not a move: ${advice}`);
}

/** What Python may write of the table, which has no choice in Chiamata. */
const FIXED = { num_players: SEATS, trump_exchange: false, best_of: null };

/** @param {Record<string, any>} given */
function checkFixed(given) {
  for (const [key, value] of Object.entries(FIXED)) {
    if ((given[key] ?? value) !== value) refuse(`in Chiamata ${key} must be ${value}, not ${shown(given[key])}`);
  }
}

/** @typedef {{ table: Table, seat: number, hand: number[] }} Position */

/** The table after the view's moves. One that no deal could lead to is refused. @type {(view: Api.View) => Position} */
function readView(view) {
  if (Object(view) === view && "turned_up" in view) checkVariant("classic", "the view", VARIANT);
  checkKeys(view, "the view", ["variant", "dealer", "seat", "hand", "moves"], ["num_players", "trump_exchange"], VARIANT);
  checkFixed(view);
  const table = new Table(asInteger(view.dealer, "dealer", SEATS - 1));
  const seat = asInteger(view.seat, "seat", SEATS - 1);
  const moves = asList(view.moves, "moves", LONGEST_HAND, asAction);
  const hand = asCards(view.hand, "hand", HAND_SIZE);

  /** @param {number} card */
  const whyGone = (card) => (table.plays.some((play) => play.card === card) ? `${ACTIONS[card]} has been played` : null);
  moves.forEach((action, index) => {
    const fault = table.over ? "the hand was over" : (table.outOfPlace(action) ?? whyGone(action));
    if (fault) refuse(`move ${index + 1} (${ACTIONS[action]}) is impossible: ${fault}`);
    table.play(action);
  });
  const size = HAND_SIZE - table.playedBy(seat).length;
  if (hand.length !== size) refuse(`after these moves seat ${seat} holds ${size} cards, but hand has ${hand.length}`);
  const fault = hand.map(whyGone).find(Boolean);
  if (fault) refuse(`the hand is impossible: ${fault}`);
  return { table, seat, hand: hand.sort(ascending) };
}

/** Who was dealt the called card, if the seat knows. @param {Position} position */
const partnerKnown = ({ table, seat, hand }) => (hand.some((card) => card === table.called) ? seat : table.unmasked);

/** @type {typeof Api.checkView} */
export function checkView(view) {
  const position = readView(view);
  const { table, seat, hand } = position;
  return {
    turn: table.over ? null : table.turn,
    legalMoves: table.turn === seat ? textsOf(table.legalActions(hand)) : [],
    trick: table.trick.map(({ card }) => ACTIONS[card]),
    points: table.points,
    passed: [...table.passed].sort(ascending),
    bid: table.caller === null ? null : ACTIONS[table.bid],
    caller: table.caller,
    target: table.target,
    multiplier: table.multiplier,
    calledCard: table.called === null ? null : ACTIONS[table.called],
    partner: partnerKnown(position),
  };
}

// ---- The game.

/** A table with its hidden cards. */
class Deal {
  /**
   * @param {number[]} deck
   * @param {number} dealer
   * @param {number[]} moves They are known to be legal.
   */
  constructor(deck, dealer, moves = []) {
    this.deck = deck;
    this.table = new Table(dealer);
    for (const action of moves) this.table.play(action);
    Object.freeze(this);
  }

  /** @param {number} seat */
  handOf(seat) {
    const { dealer, played } = this.table;
    return this.deck.filter((card, place) => seatAfter(dealer, 1 + place) === seat && !played.includes(card)).sort(ascending);
  }

  get legalActions() {
    return this.table.legalActions(this.handOf(this.table.turn));
  }

  /** @param {number} action */
  play(action) {
    const { table, legalActions } = this;
    if (table.over) refuse(`${ACTIONS[action]} cannot be played: the hand is over`);
    if (!legalActions.includes(action)) {
      const cause = table.outOfPlace(action) ?? `it may play ${textsOf(legalActions).join(", ")}`;
      refuse(`${ACTIONS[action]} is illegal for seat ${table.turn}: ${cause}`);
    }
    table.play(action);
  }

  /** A new deal, with so many of the moves. @param {number} [count] */
  upTo(count) {
    return new Deal(this.deck, this.table.dealer, this.table.moves.slice(0, count));
  }
}

// As in briscola.js, this stands in for a private member: its value is frozen, and each move replaces it.
const NOW = Symbol("now");

/** One deal. Bad input changes nothing. @implements {Api.Game} */
export class Game {
  /** @type {Deal} */
  [NOW];

  /** @param {Api.GameOptions} options */
  constructor(options = {}) {
    checkKeys(options, "the options object", [], ["variant", "seed", "deck", "dealer"], VARIANT);
    const { deck, dealer } = shared.firstDeal(options, SEATS);
    this[NOW] = new Deal(deck, dealer);
  }

  /**
   * @param {Api.GameRecord} record
   * @param {{ seed?: number | null }} options
   */
  static fromRecord(record, options = {}) {
    checkKeys(options, "the options object", [], ["seed"], VARIANT);
    checkRecord(record, VARIANT);
    checkKeys(record.options, "options", ["variant"], Object.keys(FIXED), VARIANT);
    checkFixed(record.options);
    if (record.hands.length > 1) refuse(`a record of Chiamata has one hand, not ${record.hands.length}`);
    const [hand] = record.hands;
    return located("hand 1 of the record", () => {
      checkKeys(hand, "it", ["dealer", "deck", "moves"]);
      const game = new Game({ ...options, deck: asDeck(hand.deck), dealer: asInteger(hand.dealer, "dealer", SEATS - 1) });
      asList(hand.moves, "moves", LONGEST_HAND, asAction).forEach((action, index) => {
        located(`move ${index + 1}`, () => game[NOW].play(action));
      });
      return game;
    });
  }

  get over() {
    return this[NOW].table.over;
  }

  get turn() {
    return this.over ? null : this[NOW].table.turn;
  }

  get legalMoves() {
    return textsOf(this[NOW].legalActions);
  }

  get returns() {
    return this[NOW].table.returns;
  }

  get canUndo() {
    return this[NOW].table.moves.length > 0;
  }

  /** @param {Move} move */
  play(move) {
    const [deal, action] = [this[NOW].upTo(), asAction(move, "the move")];
    deal.play(action);
    this[NOW] = deal;
    const { plays, trick, turn } = deal.table;
    if (action >= CARDS || trick.length > 0) return null;
    const taken = plays.slice(-SEATS);
    return { leader: taken[0].seat, cards: taken.map(({ card }) => ACTIONS[card]), winner: turn, points: stakeOf(taken) };
  }

  undo() {
    const last = this[NOW].table.moves.at(-1) ?? refuse("there is no move to undo");
    this[NOW] = this[NOW].upTo(-1);
    return ACTIONS[last];
  }

  /** @returns {Game} */
  copy() {
    return Object.assign(Object.create(Game.prototype), this);
  }

  /**
   * @param {number | null} seat
   * @returns {Api.TextView}
   */
  view(seat) {
    const [{ dealer, moves }, own] = [this[NOW].table, asInteger(seat, "seat", SEATS - 1)];
    return { variant: VARIANT, dealer, seat: own, hand: textsOf(this[NOW].handOf(own)), moves: textsOf(moves) };
  }

  /** @returns {Api.GameRecord} */
  record() {
    const { deck, table } = this[NOW];
    const hand = { dealer: table.dealer, deck: textsOf(deck), moves: textsOf(table.moves) };
    return { ...shared.RECORD, options: { ...FIXED, variant: VARIANT }, hands: [hand] };
  }
}

// ---- The observation: Chiamata's encoding 1, with relabelled suits, as docs/observation.md lays it out.

const OBSERVATION_SIZE = 1080;
const TARGET_STEPS = [62, 63, 64, 65, 66, 67, 68, 69, 70, 71, 73, 75, 77, 79, 81, 86, 91, 96, 101, 111];
const STAKE_STEPS = [2, 3, 4, 6, 10, 12, 15, 20, 25, 30];
const POINTS_STEPS = [2, 4, 7, 10, 13, 16, 20, 24, 28, 32, 36, 40, 45, 50, 55, 61];
const NEED_STEPS = [1, 2, 3, 4, 5, 7, 9, 11, 12, 14, 16, 19, 22, 26, 30, 35, 40, 46, 53, 60];
const DEALINGS = /** @type {const} */ (["offers a court", "offers a carico", "gives a court", "gives a carico", "overtakes"]);

/**
 * A function that renames an action's suit. Until one is called, the suits go by their strength in the hand.
 * @type {(position: Position) => (action: number) => number}
 */
function relabelling({ table, hand }) {
  const { trump, played, trick } = table;
  if (table.called !== null) return shared.relabelling({ table: { trump, played, laid: trick.map(({ card }) => card) }, hand });
  const keys = range(4).map((suit) => {
    const held = hand.filter((card) => suitOf(card) === suit);
    return (sum(held.map((card) => 8 + pointsOf(card))) << 12) | (sum(held.map((card) => 1 << rankOf(card))) << 2) | suit;
  });
  const order = range(4).sort((a, b) => keys[b] - keys[a]);
  return (action) => {
    if (action < CARDS) return 10 * order.indexOf(suitOf(action)) + rankOf(action);
    return action < FIRST_CALL ? action : FIRST_CALL + order.indexOf(action - FIRST_CALL);
  };
}

/**
 * What each seat has done to another, by which players guess the sides. A seat offers the points that it
 * plays under the other's best card, and gives those that the other then takes.
 * @param {Table} table
 */
function dealingsOf({ plays, trump }) {
  /** @type {{ seat: number, other: number | null, kind: (typeof DEALINGS)[number] }[]} */
  const dealings = [];
  for (let first = 0; first < plays.length; first += SEATS) {
    const trick = plays.slice(first, first + SEATS);
    const winner = trick.length === SEATS ? bestOf(trick, trump).seat : null;
    trick.forEach(({ seat, card }, place) => {
      const worth = pointsOf(card) >= 10 ? "carico" : pointsOf(card) > 0 && "court";
      const best = place > 0 && bestOf(trick.slice(0, place), trump);
      if (best && beats(card, best.card, trump)) dealings.push({ seat, other: best.seat, kind: "overtakes" });
      else if (best && worth) dealings.push({ seat, other: best.seat, kind: `offers a ${worth}` });
      if (worth && winner !== null && winner !== seat) dealings.push({ seat, other: winner, kind: `gives a ${worth}` });
    });
  }
  return dealings;
}

/** The points that the callers and the defenders still need, by the seats known to be on each side. @param {Position} position */
function needsOf(position) {
  const { table, seat } = position;
  if (table.called === null) return [0, 0];
  const partner = partnerKnown(position);
  const callers = table.callersPoints(partner);
  const ownAsDefender = seat === table.caller ? 0 : table.points[seat];
  const defenders = partner === null ? ownAsDefender : sum(table.points) - callers;
  return [table.target - callers, TOTAL_POINTS + 1 - table.target - defenders];
}

/**
 * The places of the ones in the observation of the seat on turn.
 * @type {(position: Position, relabel: (action: number) => number) => number[]}
 */
function observe(position, relabel) {
  const { table, seat, hand } = position;
  const { caller, called, trump, trick, played, bid } = table;
  const { ones, field, count, flag, plane } = shared.observation(relabel);
  const [isPlaying, partner, seats, dealings] = [called !== null, partnerKnown(position), seatsFrom(seat), dealingsOf(table)];
  const best = trick.length > 0 ? bestOf(trick, trump) : null;
  const unseen = range(CARDS).filter((card) => !hand.includes(card) && !played.includes(card));
  const wanted = isPlaying ? [called] : range(caller === null ? 0 : 4).map((suit) => 10 * suit + rankBid(bid));

  /** @type {(other: number | null) => boolean} */
  const isWithCaller = (other) => other === caller || other === partner;
  /** @type {(other: number | null) => void} */
  const oneSeat = (other) => field(SEATS, other === null ? [] : [seats.indexOf(other)]);
  /** @type {(steps: number[], number: number) => void} */
  const stepped = (steps, number) => count(steps.length, steps.filter((step) => number >= step).length);
  /** @type {(from: number, to: number | null) => void} */
  function tallies(from, to) {
    const own = dealings.filter((dealing) => dealing.seat === from && dealing.other === to);
    for (const kind of DEALINGS) count(2, own.filter((dealing) => dealing.kind === kind).length);
  }

  field(3, [isPlaying ? 2 : table.isBidding ? 0 : 1]);
  oneSeat(table.dealer);
  count(8, Math.floor(played.length / SEATS));
  field(5, isPlaying ? [trick.length] : []);
  field(4, isPlaying ? [0] : []); // trump, which relabelling makes suit 0
  oneSeat(partner);
  flag(table.unmasked !== null);
  flag(true); // on turn
  oneSeat(best && best.seat);
  flag(best && suitOf(best.card) === trump);
  flag(best && best.seat === caller);
  flag(best && best.seat === partner);
  count(10, bid - PASS);
  stepped(TARGET_STEPS, table.target);
  stepped(STAKE_STEPS, stakeOf(trick));
  for (const suit of range(4)) count(5, hand.filter((card) => suitOf(relabel(card)) === suit).length);
  count(10, unseen.filter((card) => suitOf(card) === trump).length);
  field(10, best ? [rankOf(best.card)] : []);
  for (const need of needsOf(position)) stepped(NEED_STEPS, need);
  for (const other of seats) {
    stepped(POINTS_STEPS, table.points[other]);
    field(11, new Set(table.bids[other].map((made) => (made > BID_TWO ? 10 : rankBid(made)))));
    flag(table.passed.has(other));
    flag(other === caller);
    flag(partner !== null && isWithCaller(other) === isWithCaller(seat));
    tallies(other, caller);
  }
  for (const other of seats) for (const to of seatsFrom(other).slice(1)) tallies(other, to);
  plane(hand);
  plane(best ? hand.filter((card) => beats(card, best.card, trump)) : []);
  plane(unseen);
  plane(wanted.filter((card) => !played.some((gone) => gone === card)));
  for (const other of seats) plane(table.playedBy(other));
  for (const other of seats.slice(1)) plane([trick.find((play) => play.seat === other)?.card]);
  return ones;
}

// ---- The agent.

const NEWEST_FORMAT = 3;
const MASK = "never-right";
const RULED_OUT = -1e6;

/**
 * The cards that the last player to a trick, who knows the sides, is never right to play: those that pass up
 * the points that win, and else those that give the other side its points, unless all do.
 * @param {Position} position
 */
function neverRight(position) {
  const { table, seat, hand } = position;
  const [{ trick, trump, caller }, partner, needs] = [table, partnerKnown(position), needsOf(position)];
  if (trick.length < SEATS - 1 || partner === null || needs.some((need) => need <= 0)) return [];
  /** @param {number} other */
  const sideOf = (other) => (other === caller || other === partner ? 0 : 1);
  /** @param {number} card */
  function sideThatWins(card) {
    const finished = [...trick, { seat, card }];
    const side = sideOf(bestOf(finished, trump).seat);
    return stakeOf(finished) >= needs[side] ? side : null;
  }
  const notWinning = hand.filter((card) => sideThatWins(card) !== sideOf(seat));
  if (notWinning.length < hand.length) return notWinning;
  const losing = hand.filter((card) => sideThatWins(card) !== null);
  return losing.length < hand.length ? losing : [];
}

/** @param {Uint8Array} bytes */
function readCheckpoint(bytes) {
  const file = shared.openCheckpoint(bytes, VARIANT, NEWEST_FORMAT);
  const { mask } = file.metadata;
  if (mask !== undefined && mask !== MASK) refuse(`the checkpoint is damaged: it cannot have the mask ${shown(mask)}`);
  const actor = shared.readLayers(file, "actor", file.architecture.actor, OBSERVATION_SIZE, ACTIONS.length);
  return { actor, isMasked: mask === MASK };
}

/** @type {typeof Api.loadAgent} */
export async function loadAgent(checkpoint, options = {}) {
  checkKeys(options, "the options object", [], ["temperature", "seed"], VARIANT);
  const choose = shared.chooser(options, ACTIONS);
  const { actor, isMasked } = await shared.loadCheckpoint(checkpoint, readCheckpoint);

  /** @type {(view: Api.View) => Answer} */
  function act(view) {
    const position = readView(view);
    checkOnTurn(position);
    const relabel = relabelling(position);
    const outputs = shared.outputsOf(actor, observe(position, relabel));
    const legal = position.table.legalActions(position.hand);
    const masked = isMasked ? neverRight(position) : [];
    return choose({ legal, logits: legal.map((action) => (masked.includes(action) ? RULED_OUT : outputs[relabel(action)])) });
  }

  return { numPlayers: SEATS, act };
}
