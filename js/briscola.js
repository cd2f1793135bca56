// Briscola's rules, and a player for briscola-env's checkpoints. No dependency and no build step. MIT licence.
//
//   const agent = await loadAgent("standard-v2-2p.safetensors");
//   const game = new Game();
//   while (!game.over) game.play(agent.act(game.view(game.turn)).move);

/** Input that cannot be used. The message names the cause. */
export class BriscolaError extends Error {
  name = "BriscolaError";
}

function refuse(cause) {
  throw new BriscolaError(cause);
}

/** What `attempt` gives. If it refuses, the message begins with the place. */
function located(place, attempt) {
  try {
    return attempt();
  } catch (error) {
    if (error instanceof BriscolaError) refuse(`${place}: ${error.message}`);
    throw error;
  }
}

function shown(value) {
  if (Object(value) === value) return Array.isArray(value) ? "a list" : "an object";
  return typeof value === "string" ? `'${value.slice(0, 30)}'` : String(value).slice(0, 30);
}

const range = (length) => Array.from({ length }, (_, index) => index);

/** A function that gives numbers from 0 up to 1. With a seed it is SplitMix64, the same in every engine. */
function randomFrom(seed) {
  if (seed === null) return Math.random;
  const wrap = (number) => BigInt.asUintN(64, number);
  let state = BigInt(asInteger(seed, "seed", Number.MAX_SAFE_INTEGER));
  return () => {
    state = wrap(state + 0x9e3779b97f4a7c15n);
    let mixed = wrap((state ^ (state >> 30n)) * 0xbf58476d1ce4e5b9n);
    mixed = wrap((mixed ^ (mixed >> 27n)) * 0x94d049bb133111ebn);
    return Number(mixed >> 11n) / 2 ** 53;
  };
}

function shuffled(values, random) {
  const left = [...values];
  return values.map(() => left.splice(Math.floor(random() * left.length), 1)[0]);
}

/** The first dealer that a seed gives, and the deck of its hand with this number, from 0. */
function seededDeal(seed, players, number = 0) {
  const random = randomFrom(seed);
  let [deck, dealer] = [shuffled(range(40), random), Math.floor(random() * players)];
  while (number-- > 0) deck = shuffled(range(40), random);
  return { deck, dealer };
}

// ---- Cards. A card's number is suit * 10 + rank, with the weakest rank first.

const CARDS = [..."DHCS"].flatMap((suit) => [..."24567JQK3A"].map((rank) => rank + suit));
/** The text of each action by its number: the 40 cards, then the two exchanges. */
export const ACTIONS = Object.freeze([...CARDS, "x2", "x7"]);
const EXCHANGE_TWO = 40;
const EXCHANGE_SEVEN = 41;
const NUMBERS = new Map(ACTIONS.map((text, action) => [text.toUpperCase(), action]));
const RANK_POINTS = [0, 0, 0, 0, 0, 2, 3, 4, 10, 11];

const suitOf = (card) => Math.floor(card / 10);
const rankOf = (card) => card % 10;
const pointsOf = (card) => RANK_POINTS[rankOf(card)];
const textsOf = (actions) => actions.map((action) => ACTIONS[action]);
const ascending = (a, b) => a - b;

function beats(card, best, trump) {
  return suitOf(card) === suitOf(best) ? card > best : suitOf(card) === trump;
}

// ---- The rules, as an onlooker follows them: everything but the hidden cards.

class Table {
  moves = [];
  tricks = 0;
  /** The cards on the table by seat, and the same for finished tricks, the latest first. */
  trick = [];
  finished = [];
  /** The cards on the table in the order of play, and the one that is taking them. */
  laid = [];
  best = null;
  lastTrick = null;
  faceUpHolder = null;
  played = new Set();
  points = [0, 0];

  constructor(players, exchange, dealer, turnedUp) {
    this.players = players;
    this.exchange = exchange;
    this.dealer = dealer;
    this.turnedUp = turnedUp;
    this.turn = (dealer + 1) % players;
    this.faceUp = turnedUp;
    this.trump = suitOf(turnedUp);
    /** By seat, the cards that everyone saw it take. */
    this.shown = range(players).map(() => new Set());
  }

  copy() {
    const twin = new Table(this.players, this.exchange, this.dealer, this.turnedUp);
    for (const action of this.moves) twin.play(action);
    return twin;
  }

  get over() {
    return this.played.size === CARDS.length;
  }

  /** The cards still to be drawn, the face-up one included. */
  get stock() {
    return Math.max(0, CARDS.length - (3 + this.tricks) * this.players);
  }

  get stake() {
    return this.laid.reduce((sum, card) => sum + pointsOf(card), 0);
  }

  /** Every seat in the order of play, from the one on turn. */
  get order() {
    return range(this.players).map((offset) => (this.turn + offset) % this.players);
  }

  /** The cards whose place is not known to someone who sees `held`. */
  unseen(held) {
    const seen = new Set([...held, this.faceUp, ...this.shown.flatMap((cards) => [...cards])]);
    return range(CARDS.length).filter((card) => !this.played.has(card) && !seen.has(card));
  }

  handSize(seat) {
    const atTrickStart = Math.min(3, CARDS.length / this.players - this.tricks);
    return seat in this.trick ? atTrickStart - 1 : atTrickStart;
  }

  /** The card that leaves the hand: the one played, or the trump handed in for the face-up card. */
  cardGiven(action) {
    if (action < CARDS.length) return action;
    return 10 * this.trump + (action === EXCHANGE_TWO ? 0 : 4);
  }

  /** The actions open to the seat on turn, were it holding `hand`. */
  legalActions(hand) {
    if (!this.exchange || this.laid.length > 0 || this.stock === 0) return hand;
    const exchanges = pointsOf(this.faceUp) > 0 ? [EXCHANGE_TWO, EXCHANGE_SEVEN] : [EXCHANGE_TWO];
    return [...hand, ...exchanges.filter((action) => hand.includes(this.cardGiven(action)))];
  }

  play(action) {
    const seat = this.turn;
    const card = this.cardGiven(action);
    this.moves.push(action);
    this.shown[seat].delete(card);
    if (action >= CARDS.length) {
      this.shown[seat].add(this.faceUp);
      this.faceUp = card;
      return;
    }
    if (!this.best || beats(card, this.best.card, this.trump)) this.best = { card, seat };
    this.played.add(card);
    this.trick[seat] = card;
    this.laid.push(card);
    this.turn = (seat + 1) % this.players;
    if (this.laid.length === this.players) this.#closeTrick();
  }

  #closeTrick() {
    const winner = this.best.seat;
    if (this.stock === this.players) {
      this.faceUpHolder = (winner + this.players - 1) % this.players;
      this.shown[this.faceUpHolder].add(this.faceUp);
    }
    this.points[winner % 2] += this.stake;
    this.lastTrick = { leader: this.turn, cards: this.laid, winner, points: this.stake };
    this.finished.unshift(this.trick);
    this.trick = [];
    this.laid = [];
    this.best = null;
    this.tricks += 1;
    this.turn = winner;
  }

  /** Why the seat on turn cannot have taken this action, if there is a reason. */
  moveFault(action) {
    if (this.over) return "the hand was over";
    const card = this.cardGiven(action);
    if (!this.legalActions([card]).includes(action)) {
      return this.exchange ? "the rules allow no such exchange there" : "the exchange is off";
    }
    const known = this.shown[this.turn];
    if (!known.has(card) && known.size === this.handSize(this.turn)) {
      return `seat ${this.turn} held only ${textsOf([...known].sort(ascending)).join(" ")}`;
    }
    return this.holdingFault(this.turn, card);
  }

  /** Why a seat cannot be holding a card, if there is a reason. */
  holdingFault(seat, card) {
    if (this.played.has(card)) return `${CARDS[card]} has been played`;
    if (card === this.faceUp && this.stock > 0) return `${CARDS[card]} lies face up under the stock`;
    const taker = this.shown.findIndex((cards) => cards.has(card));
    return taker >= 0 && taker !== seat ? `seat ${taker} took ${CARDS[card]} face up` : null;
  }
}

/** A table with its hidden cards: each seat's hand, and the face-down stock from the top. */
class Deal {
  constructor(table, hands, stock) {
    Object.assign(this, { table, hands: hands.map((hand) => hand.sort(ascending)), stock });
  }

  static of(deck, dealer, { numPlayers, trumpExchange }) {
    const dealt = 3 * numPlayers;
    const table = new Table(numPlayers, trumpExchange, dealer, deck[dealt]);
    const hands = [];
    table.order.forEach((seat, place) => (hands[seat] = range(3).map((round) => deck[place + round * numPlayers])));
    return new Deal(table, hands, deck.slice(dealt + 1));
  }

  get legalActions() {
    return this.table.legalActions(this.hands[this.table.turn]);
  }

  copy() {
    return new Deal(this.table.copy(), this.hands.map((hand) => [...hand]), [...this.stock]);
  }

  /** The deal after an action. This one stays as it is. */
  after(action) {
    const twin = this.copy();
    twin.play(action);
    return twin;
  }

  /** It gives the cards that are then drawn, in order. */
  play(action) {
    const { table, hands, stock, legalActions } = this;
    const { turn, faceUp, stock: toDraw } = table;
    if (table.over) refuse(`${ACTIONS[action]} cannot be played: the hand is over`);
    if (!legalActions.includes(action)) {
      refuse(`${ACTIONS[action]} is illegal for seat ${turn}, which may play ${textsOf(legalActions).join(", ")}`);
    }
    hands[turn] = hands[turn].filter((card) => card !== table.cardGiven(action));
    table.play(action);
    if (action >= CARDS.length) hands[turn].push(faceUp);
    const drawn = table.stock < toDraw ? table.order.map((seat) => ({ seat, card: stock.shift() ?? faceUp })) : [];
    for (const { seat, card } of drawn) hands[seat].push(card);
    for (const hand of hands) hand.sort(ascending);
    return drawn;
  }
}

// ---- Reading input.

const VIEW_KEYS = ["num_players", "trump_exchange", "dealer", "seat", "turned_up", "hand", "moves"];

function checkKeys(object, name, required, optional = [], variant = "classic") {
  if (typeof object !== "object" || object === null || Array.isArray(object)) {
    refuse(`${name} must be an object of keys and values, not ${shown(object)}`);
  }
  checkVariant(object.variant ?? variant, name, variant);
  const known = [...required, ...optional];
  const unknown = Object.keys(object).find((key) => !known.includes(key));
  if (unknown !== undefined) refuse(`${name} has an unknown key ${shown(unknown)}; choose from ${known.join(", ")}`);
  const missing = required.filter((key) => object[key] === undefined);
  if (missing.length > 0) refuse(`${name} lacks ${missing.join(", ")}`);
}

const GAMES = new Map([
  ["classic", "the classic game, which briscola.js plays"],
  ["chiamata", "Briscola Chiamata, which chiamata.js plays"],
]);

function checkVariant(variant, name, wanted) {
  if (variant !== wanted) refuse(`${name} is for ${GAMES.get(variant) ?? `the variant ${shown(variant)}`}`);
}

function checkVersion(name, version, newest) {
  if (version > newest) refuse(`${name} ${version}, newer than this player's ${newest}: upgrade briscola.js`);
}

function asPlayers(value) {
  return value === 2 || value === 4 ? value : refuse(`the number of players must be 2 or 4, not ${shown(value)}`);
}

function asBoolean(value, name) {
  return typeof value === "boolean" ? value : refuse(`${name} must be true or false, not ${shown(value)}`);
}

function asInteger(value, name, highest, lowest = 0) {
  if (!Number.isInteger(value)) refuse(`${name} must be an integer, not ${shown(value)}`);
  if (value < lowest || value > highest) refuse(`${name} must be from ${lowest} to ${highest}, not ${value}`);
  return value;
}

function asAction(value, name) {
  if (typeof value !== "string") return asInteger(value, `${name}: an action's number`, ACTIONS.length - 1);
  const action = NUMBERS.get(value.replace(/\s/g, "").toUpperCase());
  const advice = "write a rank (A 2 3 4 5 6 7 J Q K) and a French suit (D H C S), as in 'AS'";
  return action ?? refuse(`${name}: ${shown(value)} is not a card: ${advice}`);
}

function asCard(value, name) {
  const card = asAction(value, name);
  return card < CARDS.length ? card : refuse(`${name}: ${shown(value)} is an exchange, not a card`);
}

function asList(values, name, longest, asEntry) {
  if (!Array.isArray(values)) refuse(`${name} must be a list, not ${shown(values)}`);
  if (values.length > longest) refuse(`${name} has ${values.length} entries, but can have at most ${longest}`);
  return Array.from(values, (value) => asEntry(value, name));
}

function asCards(values, name, most) {
  const cards = asList(values, name, most, asCard);
  const repeated = cards.find((card, index) => cards.lastIndexOf(card) !== index);
  return repeated === undefined ? cards : refuse(`${name} has ${CARDS[repeated]} twice`);
}

function asDeck(values) {
  const deck = asCards(values, "deck", CARDS.length);
  return deck.length === CARDS.length ? deck : refuse(`deck must have all 40 cards, not ${deck.length}`);
}

const partnerOf = (seat) => (seat + 2) % 4;

/** The table after the view's moves, with its seat and hands. One that no deal could lead to is refused. */
function readView(view) {
  checkKeys(view, "the view", VIEW_KEYS, ["partner_hand", "variant"]);
  const players = asPlayers(view.num_players);
  const exchange = asBoolean(view.trump_exchange, "trump_exchange");
  const dealer = asInteger(view.dealer, "dealer", players - 1);
  const seat = asInteger(view.seat, "seat", players - 1);
  const hand = asCards(view.hand, "hand", 3);

  const table = new Table(players, exchange, dealer, asCard(view.turned_up, "turned_up"));
  asList(view.moves, "moves", ACTIONS.length, asAction).forEach((action, index) => {
    const fault = table.moveFault(action);
    if (fault) refuse(`move ${index + 1} (${ACTIONS[action]}) is impossible: ${fault}`);
    table.play(action);
  });
  checkHand(table, seat, hand, "hand");
  const partnerHand = asCards(view.partner_hand ?? [], "partner_hand", 3);
  if ((view.partner_hand ?? null) !== null) {
    if (players !== 4 || table.stock > 0) refuse("partner_hand is only for four players, once the stock is gone");
    checkHand(table, partnerOf(seat), partnerHand, "partner_hand");
    const shared = partnerHand.find((card) => hand.includes(card));
    if (shared !== undefined) refuse(`hand and partner_hand both have ${CARDS[shared]}`);
  }
  return { table, seat, hand: hand.sort(ascending), partnerHand: partnerHand.sort(ascending) };
}

function checkHand(table, seat, hand, name) {
  const size = table.handSize(seat);
  if (hand.length !== size) {
    refuse(`after these moves seat ${seat} holds ${size} cards, but ${name} has ${hand.length}`);
  }
  for (const card of hand) {
    const fault = table.holdingFault(seat, card);
    if (fault) refuse(`the ${name} is impossible: ${fault}`);
  }
  for (const card of [...table.shown[seat]].sort(ascending)) {
    if (!hand.includes(card)) refuse(`the ${name} lacks ${CARDS[card]}, which seat ${seat} took face up`);
  }
}

/** What follows from a view. It throws if no deal could lead to it. */
export function checkView(view) {
  const { table, seat, hand } = readView(view);
  return {
    turn: table.over ? null : table.turn,
    legalMoves: table.turn === seat ? textsOf(table.legalActions(hand)) : [],
    trick: textsOf(table.laid),
    faceUp: table.stock > 0 ? CARDS[table.faceUp] : null,
    stockSize: table.stock,
    points: [table.points[seat % 2], table.points[1 - (seat % 2)]],
  };
}

// ---- The game.

const RECORD = { format: "briscola-record", version: 1 };
const MOST_HANDS = 1000;

/** There is always a seed, so that a copy is dealt the same later hands. */
function firstDeal(options, players) {
  const seed = options.seed ?? Math.floor(Math.random() * 2 ** 53);
  const { deck, dealer } = seededDeal(seed, players);
  return { seed, deck: asDeck(options.deck ?? deck), dealer: asInteger(options.dealer ?? dealer, "dealer", players - 1) };
}

function checkRecord(record, variant) {
  if (record?.format !== RECORD.format) refuse(`this is not a game record: it lacks "format": "${RECORD.format}"`);
  checkVariant(record.variant ?? record.options?.variant ?? "classic", "the record", variant);
  checkVersion("the record has version", asInteger(record.version, "version", Infinity, 1), RECORD.version);
  checkKeys(record, "the record", ["format", "version", "options", "hands"], ["seats", "replaced"], variant);
  if (asList(record.hands, "hands", MOST_HANDS, (hand) => hand).length === 0) refuse("the record has no hands");
}

/** A game at one moment. Its `decks` may go beyond its `deals`, after an undo. */
class Match {
  constructor(options, seed, decks, deals) {
    Object.freeze(Object.assign(this, { options, seed, decks, deals, deal: deals.at(-1) }));
  }

  get scores() {
    return this.deals.filter(({ table }) => table.over).map(({ table }) => [...table.points]);
  }

  get wins() {
    return [0, 1].map((side) => this.scores.filter((points) => points[side] > 60).length);
  }

  get over() {
    return this.deal.table.over && Math.max(...this.wins) >= (this.options.bestOf ?? 0) / 2;
  }

  get nextDealer() {
    return (this.deal.table.dealer + 1) % this.options.numPlayers;
  }

  /** With this as its last hand, which has this number. */
  with(number, deal, deck = this.decks[number]) {
    const decks = Object.assign([...this.decks], { [number]: deck });
    return new Match(this.options, this.seed, decks, [...this.deals.slice(0, number), deal]);
  }

  /** With the next hand dealt, if one is due. */
  dealtOn() {
    if (!this.deal.table.over || this.over) return this;
    const number = this.deals.length;
    const deck = this.decks[number] ?? seededDeal(this.seed, this.options.numPlayers, number).deck;
    return this.with(number, Deal.of(deck, this.nextDealer, this.options), deck);
  }

  /** With a record's hand played after its own. */
  replaying(hand, number) {
    checkKeys(hand, "it", ["dealer", "deck", "moves"]);
    const dealer = asInteger(hand.dealer, "dealer", this.options.numPlayers - 1);
    if (number > 0) {
      if (this.over) refuse("the game is over");
      if (!this.deal.table.over) refuse("the hand before is not finished");
      if (dealer !== this.nextDealer) refuse(`the deal passes to seat ${this.nextDealer}, not ${dealer}`);
    }
    const deck = asDeck(hand.deck);
    const deal = Deal.of(deck, dealer, this.options);
    asList(hand.moves, "moves", ACTIONS.length, asAction).forEach((action, index) => {
      located(`move ${index + 1}`, () => deal.play(action));
    });
    return this.with(number, deal, deck);
  }
}

// A private member would fail behind a proxy, such as Vue's. This one is frozen, and each move replaces it.
const NOW = Symbol("now");

/** One deal or, with `bestOf`, a match. Bad input changes nothing. */
export class Game {
  constructor(options = {}) {
    const keys = ["numPlayers", "trumpExchange", "bestOf", "partnersShow", "variant", "seed", "deck", "dealer"];
    checkKeys(options, "the options object", [], keys);
    const { numPlayers = 2, trumpExchange = false, bestOf = null, partnersShow = false } = options;
    asPlayers(numPlayers);
    asBoolean(trumpExchange, "trumpExchange");
    if (![null, 1, 3, 5].includes(bestOf)) refuse(`bestOf must be 1, 3 or 5, or left out, not ${shown(bestOf)}`);
    if (asBoolean(partnersShow, "partnersShow") && numPlayers !== 4) refuse("partnersShow needs four players");
    const rules = { numPlayers, trumpExchange, bestOf, partnersShow };
    const { seed, deck, dealer } = firstDeal(options, numPlayers);
    this[NOW] = new Match(rules, seed, [deck], [Deal.of(deck, dealer, rules)]);
  }

  /** The game at the end of a record, to be played on. The seed deals the later hands of a match. */
  static fromRecord(record, options = {}) {
    checkKeys(options, "the options object", [], ["seed"]);
    checkRecord(record, "classic");
    checkKeys(record.options, "options", ["num_players", "trump_exchange", "best_of"], ["partners_show", "variant"]);
    const { num_players: numPlayers, trump_exchange: trumpExchange } = record.options;
    const { best_of: bestOf, partners_show: partnersShow } = record.options;
    const game = new Game({ numPlayers, trumpExchange, bestOf, partnersShow, ...options });
    for (const [index, hand] of record.hands.entries()) {
      game[NOW] = located(`hand ${index + 1} of the record`, () => game[NOW].replaying(hand, index));
    }
    game[NOW] = game[NOW].dealtOn();
    return game;
  }

  get over() {
    return this[NOW].over;
  }

  get turn() {
    return this.over ? null : this[NOW].deal.table.turn;
  }

  get legalMoves() {
    return textsOf(this[NOW].deal.legalActions);
  }

  get scores() {
    return this[NOW].scores;
  }

  get wins() {
    return this[NOW].wins;
  }

  get returns() {
    const { over, wins, options } = this[NOW];
    return range(options.numPlayers).map((seat) => (over ? Math.sign(wins[seat % 2] - wins[1 - (seat % 2)]) : 0));
  }

  get canUndo() {
    return this[NOW].deals[0].table.moves.length > 0;
  }

  /** Plays for the seat on turn, and gives the trick that this completes, if any. */
  play(move) {
    const match = this[NOW];
    const deal = match.deal.copy();
    const drawn = deal.play(asAction(move, "the move")).map(({ seat, card }) => ({ seat, card: CARDS[card] }));
    this[NOW] = match.with(match.deals.length - 1, deal).dealtOn();
    const { tricks, lastTrick, over, points } = deal.table;
    if (tricks === match.deal.table.tricks) return null;
    return { ...lastTrick, cards: textsOf(lastTrick.cards), drawn, score: over ? [...points] : null };
  }

  undo() {
    if (!this.canUndo) refuse("there is no move to undo");
    const match = this[NOW];
    const number = match.deals.findLastIndex(({ table }) => table.moves.length > 0);
    const { dealer, moves } = match.deals[number].table;
    const deal = Deal.of(match.decks[number], dealer, match.options);
    for (const action of moves.slice(0, -1)) deal.play(action);
    this[NOW] = match.with(number, deal);
    return ACTIONS[moves.at(-1)];
  }

  copy() {
    return Object.assign(Object.create(Game.prototype), this);
  }

  view(seat) {
    const { deal, options } = this[NOW];
    const { players, exchange, dealer, turnedUp, moves, stock } = deal.table;
    const handOf = (holder) => textsOf(deal.hands[holder]);
    return {
      num_players: players,
      trump_exchange: exchange,
      dealer,
      seat: asInteger(seat, "seat", players - 1),
      turned_up: CARDS[turnedUp],
      hand: handOf(seat),
      moves: textsOf(moves),
      ...(options.partnersShow && stock === 0 && { partner_hand: handOf(partnerOf(seat)) }),
    };
  }

  record() {
    const { numPlayers, trumpExchange, bestOf, partnersShow } = this[NOW].options;
    const options = { num_players: numPlayers, trump_exchange: trumpExchange, best_of: bestOf };
    if (partnersShow) options.partners_show = true;
    const hands = this[NOW].deals.map(({ table }, number) => {
      return { dealer: table.dealer, deck: textsOf(this[NOW].decks[number]), moves: textsOf(table.moves) };
    });
    return { ...RECORD, options, hands };
  }
}

// ---- The observation: encoding 1, with relabelled suits, as docs/observation.md lays it out.

const STAKE_STEPS = [2, 3, 4, 6, 10, 11, 14, 20];
const observationSize = (players) => 400 + 120 * (players - 1);

/** A function that renames an action's suit: trump is 0, and the others follow in a fixed order. */
function relabelling({ table, hand }) {
  const ranksIn = (cards, suit) => cards.reduce((bits, card) => bits | ((suitOf(card) === suit) << rankOf(card)), 0);
  const played = [...table.played];
  const keys = range(4).map((suit) => {
    const isTrump = suit === table.trump;
    const isLed = table.laid.length > 0 && suitOf(table.laid[0]) === suit;
    return (isTrump << 23) | (isLed << 22) | (ranksIn(hand, suit) << 12) | (ranksIn(played, suit) << 2) | suit;
  });
  const order = range(4).sort((a, b) => keys[b] - keys[a]);
  return (action) => (action < CARDS.length ? 10 * order.indexOf(suitOf(action)) + rankOf(action) : action);
}

const present = (values) => values.filter((value) => value !== null && value !== undefined);

/** Functions that each add a field to an observation, and the places of its `ones` so far. */
function observation(relabel) {
  const ones = [];
  let start = 0;
  const field = (width, places) => {
    for (const place of places) ones.push(start + place);
    start += width;
  };
  const count = (width, number) => field(width, range(Math.min(width, number)));
  const flag = (isSet) => field(1, isSet ? [0] : []);
  const plane = (cards) => field(40, present(cards).map(relabel));
  return { ones, field, count, flag, plane };
}

/** The places of the ones in the observation of the seat on turn. A critic also sees the other hands. */
function observe({ table, seat, hand }, relabel, otherHands = []) {
  const { ones, field, count, flag, plane } = observation(relabel);
  const seats = (some) => field(4, present(some).map((other) => (other - seat + players) % players));
  const score = (points) => {
    count(31, Math.ceil(points / 2));
    flag(points % 2 === 1);
  };

  const { players, trump, best, stake, stock, played, faceUp, trick, finished } = table;
  const [ours, theirs] = [table.points[seat % 2], table.points[1 - (seat % 2)]];
  const isTrump = (card) => suitOf(card) === trump;
  const swappedBy = table.shown.map((cards) => [...cards].filter((card) => card !== faceUp));
  const swapped = swappedBy.flat();
  const unseen = table.unseen(hand);

  count(20, table.tricks);
  field(4, [table.laid.length]);
  seats([table.lastTrick?.leader]);
  seats(played.has(faceUp) ? [] : [table.faceUpHolder]);
  seats(range(players).filter((other) => swappedBy[other].length > 0));
  field(4, [0]); // trump, which relabelling makes suit 0
  score(ours);
  count(8, STAKE_STEPS.filter((step) => stake >= step).length);
  score(theirs);
  field(8, []); // the match's score, which a view does not hold
  count(9, unseen.filter(isTrump).length);
  count(3, hand.filter(isTrump).length);
  field(10, new Set(hand.filter((card) => !isTrump(card)).map(rankOf)));
  field(10, best ? [rankOf(best.card)] : []);
  flag(best && isTrump(best.card));
  flag(best && best.seat % 2 === seat % 2);
  flag(ours + stake > 60);
  flag(theirs + stake > 60);
  flag(stock === players);
  flag(stock === 0);
  flag(table.exchange);
  flag(true); // on turn
  plane(hand);
  plane(best ? hand.filter((card) => beats(card, best.card, trump)) : []);
  plane(unseen);
  plane(played.has(faceUp) ? [] : [faceUp]);
  plane(swapped);
  plane([finished[0]?.[seat]]);
  for (let offset = 1; offset < players; offset++) {
    const other = (seat + offset) % players;
    plane([trick[other]]);
    plane([finished[0]?.[other]]);
    plane([finished[1]?.[other], finished[2]?.[other]]);
  }
  otherHands.forEach(plane);
  return ones;
}

// ---- The checkpoint: a safetensors file, which is a header's length, a JSON header, and the numbers.

const damaged = (cause) => refuse(`the checkpoint is damaged: ${cause}`);

function halfToFloat(bits) {
  const exponent = (bits >> 10) & 31;
  const fraction = bits & 1023;
  if (exponent === 31) return NaN;
  const size = exponent === 0 ? fraction / 2 ** 24 : ((1024 + fraction) * (1 << exponent)) / 2 ** 25;
  return bits >> 15 ? -size : size;
}

const NUMBER_TYPES = new Map([
  ["F16", { size: 2, read: (data, at) => halfToFloat(data.getUint16(at, true)) }],
  ["F32", { size: 4, read: (data, at) => data.getFloat32(at, true) }],
]);

function parseJson(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function readSafetensors(bytes) {
  const file = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const text = (from, to) => new TextDecoder().decode(bytes.subarray(from, to));
  if (text(8, 9) !== "{") {
    refuse(`this is ${/^\s*</.test(text(0, 1000)) ? "a web page, " : ""}not a safetensors file`);
  }
  const headerEnd = 8 + Number(file.getBigUint64(0, true));
  const header = headerEnd <= bytes.length && parseJson(text(8, headerEnd));
  if (!header) refuse("the checkpoint is truncated, or is not a safetensors file");
  const { __metadata__: metadata, ...tensors } = header;
  const end = Object.values(tensors).reduce((last, tensor) => Math.max(last, tensor?.data_offsets?.[1]), 0);
  const data = new DataView(bytes.buffer, bytes.byteOffset + headerEnd, bytes.length - headerEnd);
  if (end > data.byteLength) refuse(`the checkpoint is truncated: ${end - data.byteLength} bytes are missing`);
  if (end !== data.byteLength) damaged("its header does not describe its data");
  return { metadata: metadata ?? {}, tensors, data };
}

function readTensor({ tensors, data }, name, shape) {
  const tensor = tensors[name] ?? damaged(`it lacks ${name}`);
  if (String(tensor.shape) !== String(shape)) damaged(`${name} does not have the shape ${shape.join(" x ")}`);
  const type = NUMBER_TYPES.get(tensor.dtype) ?? damaged(`${name} has the type ${shown(tensor.dtype)}`);
  const [from, to] = tensor.data_offsets;
  const length = shape.reduce((product, size) => product * size);
  if (!Number.isInteger(from) || from < 0 || to - from !== length * type.size) damaged(`${name} has the wrong size`);
  const numbers = new Float32Array(length);
  for (let index = 0; index < length; index++) {
    numbers[index] = type.read(data, from + index * type.size);
    if (!Number.isFinite(numbers[index])) damaged(`${name} holds numbers that are not finite`);
  }
  return numbers;
}

function readLayers(file, network, sizes, inputs, outputs) {
  const { width, depth } = sizes ?? {};
  if (![width, depth].every((size) => Number.isInteger(size) && size > 0)) damaged(`its ${network} has no size`);
  const layers = [];
  for (let index = 0; index <= depth; index++) {
    const shape = [index === depth ? outputs : width, index === 0 ? inputs : width];
    const weight = readTensor(file, `${network}.${index}.weight`, shape);
    layers.push({ weight, bias: readTensor(file, `${network}.${index}.bias`, shape.slice(0, 1)) });
  }
  return layers;
}

function openCheckpoint(bytes, variant, newestFormat) {
  const file = readSafetensors(bytes);
  const { metadata } = file;
  if (metadata.format !== "briscola-checkpoint") refuse("this is a safetensors file, but not a Briscola checkpoint");
  checkVariant(metadata.variant ?? "classic", "the checkpoint", variant);
  for (const [key, newest] of Object.entries({ format_version: newestFormat, encoding_version: 1 })) {
    const version = Number(metadata[key]);
    if (!Number.isInteger(version) || version < 1) damaged(`its ${key} is ${shown(metadata[key])}`);
    checkVersion(`the checkpoint has ${key}`, version, newest);
  }
  const architecture = parseJson(metadata.architecture);
  if (!architecture?.kind) damaged("it names no architecture");
  if (architecture.kind !== "residual-mlp") {
    refuse(`the checkpoint's architecture is ${shown(architecture.kind)}, and briscola.js plays only 'residual-mlp'`);
  }
  return { ...file, architecture };
}

function readCheckpoint(bytes) {
  const file = openCheckpoint(bytes, "classic", 2);
  const { metadata, architecture } = file;
  const players = Number(String(parseJson(metadata.table_sizes)));
  if (players !== 2 && players !== 4) damaged(`its table sizes are ${shown(metadata.table_sizes)}`);
  const inputs = observationSize(players);
  return {
    players,
    actor: readLayers(file, "actor", architecture.actor, inputs, ACTIONS.length),
    critic: architecture.critic && readLayers(file, "critic", architecture.critic, inputs + 40 * (players - 1), 2),
  };
}

async function loadCheckpoint(source, read) {
  // Unlike `instanceof`, this knows the objects of another realm: a frame, or a test's jsdom.
  const type = Object.prototype.toString.call(source).slice(8, -1);
  if (ArrayBuffer.isView(source) || type.endsWith("ArrayBuffer")) {
    return read(new Uint8Array(source.buffer ?? source, source.byteOffset, source.byteLength));
  }
  if (type !== "String" && type !== "URL") {
    refuse(`a checkpoint must be given as bytes or by its URL, not ${shown(source)}`);
  }
  const address = String(source);
  const place = `cannot read the checkpoint ${address.startsWith("data:") ? shown(address) : address}`;
  const bytes = await readBytes(address).catch((cause) => {
    throw new BriscolaError(`${place}: ${cause.message}`, { cause });
  });
  return located(place, () => read(bytes));
}

async function readBytes(address) {
  // Node's fetch reads no files. Asked for in this way, the module stays hidden from bundlers.
  const files = globalThis.process?.getBuiltinModule?.("node:fs/promises");
  if (files && !/^(https?|data|blob):/i.test(address)) {
    return files.readFile(/^file:/i.test(address) ? new URL(address) : address);
  }
  const response = await fetch(address);
  if (!response.ok) throw new Error(`status ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

// ---- The network: a rectified input layer, rectified residual layers, and a linear output.

function inputLayer({ weight, bias }, ones) {
  const inputs = weight.length / bias.length;
  const outputs = new Float32Array(bias.length);
  for (let unit = 0; unit < bias.length; unit++) {
    let sum = bias[unit];
    for (let index = 0; index < ones.length; index++) sum += weight[unit * inputs + ones[index]];
    outputs[unit] = Math.max(0, sum);
  }
  return outputs;
}

function linear({ weight, bias }, inputs) {
  const width = inputs.length;
  const outputs = new Float32Array(bias.length);
  const last = bias.length - 1;
  // Four units a pass, since a lone sum waits for each of its additions. The last pass may repeat one.
  for (let a = 0; a <= last; a += 4) {
    const b = Math.min(a + 1, last), c = Math.min(a + 2, last), d = Math.min(a + 3, last);
    const rowA = a * width, rowB = b * width, rowC = c * width, rowD = d * width;
    let sumA = bias[a], sumB = bias[b], sumC = bias[c], sumD = bias[d];
    for (let index = 0; index < width; index++) {
      const input = inputs[index];
      sumA += weight[rowA + index] * input;
      sumB += weight[rowB + index] * input;
      sumC += weight[rowC + index] * input;
      sumD += weight[rowD + index] * input;
    }
    outputs[a] = sumA;
    outputs[b] = sumB;
    outputs[c] = sumC;
    outputs[d] = sumD;
  }
  return outputs;
}

function outputsOf(layers, ones) {
  const stream = inputLayer(layers[0], ones);
  for (const layer of layers.slice(1, -1)) {
    const added = linear(layer, stream);
    for (let unit = 0; unit < stream.length; unit++) stream[unit] += Math.max(0, added[unit]);
  }
  return linear(layers.at(-1), stream);
}

// ---- Analysis.

/** Deals that give this position, each as likely. Rotating one shuffle takes every card through every place. */
function worldsOf({ table, seat, hand, partnerHand }, number, random) {
  const known = table.shown.map((cards) => [...cards]);
  known[seat] = hand;
  if (partnerHand.length > 0) known[partnerOf(seat)] = partnerHand;
  let unseen = table.unseen([...hand, ...partnerHand]);
  return range(number).map((index) => {
    unseen = index % unseen.length ? [...unseen.slice(1), unseen[0]] : shuffled(unseen, random);
    const stock = [...unseen];
    const hands = known.map((cards, holder) => [...cards, ...stock.splice(0, table.handSize(holder) - cards.length)]);
    return new Deal(table, hands, stock);
  });
}

/** The chance that a side wins a deal, a draw counting half: exact where it can be, and else the critic's. */
function chanceOf(side, deal, critic) {
  const { table, hands, legalActions } = deal;
  if (table.over || Math.max(...table.points) > 60) {
    return (1 + Math.sign(table.points[side] - table.points[1 - side])) / 2;
  }
  const isOurTurn = table.turn % 2 === side;
  if (legalActions.length === 1 || (table.players === 2 && table.stock === 0)) {
    const chances = legalActions.map((action) => chanceOf(side, deal.after(action), critic));
    return isOurTurn ? Math.max(...chances) : Math.min(...chances);
  }
  const [hand, ...otherHands] = table.order.map((seat) => hands[seat]);
  const position = { table, seat: table.turn, hand };
  const [value] = outputsOf(critic, observe(position, relabelling(position), otherHands));
  return Math.min(1, Math.max(0, (1 + (isOurTurn ? value : -value)) / 2));
}

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

/** Half the 95% interval of their mean. */
function marginOf(values) {
  const middle = mean(values);
  return 1.96 * Math.sqrt(mean(values.map((value) => (value - middle) ** 2)) / Math.max(1, values.length - 1));
}

// ---- The agent.

const MOST_WORLDS = 10_000;

function softmax(logits, temperature) {
  const highest = Math.max(...logits);
  const weights = logits.map((logit) => Math.exp((logit - highest) / temperature));
  const total = weights.reduce((sum, weight) => sum + weight);
  return weights.map((weight) => weight / total);
}

/** The index at which the running total of the chances passes `share`. */
function drawIndex(chances, share) {
  let total = 0;
  const index = chances.findIndex((chance) => (total += chance) > share);
  return index >= 0 ? index : chances.indexOf(Math.max(...chances)); // rounding left the total short of 1
}

/** A function that answers with one of the legal actions, from their logits. `texts` names every action. */
function chooser({ temperature = 0, seed = null }, texts) {
  if (!Number.isFinite(temperature) || temperature < 0) {
    refuse(`temperature must be a number of at least 0, not ${shown(temperature)}`);
  }
  const random = randomFrom(seed);
  return ({ legal, logits }) => {
    const chances = softmax(logits, temperature || 1);
    const action = legal[temperature > 0 ? drawIndex(chances, random()) : logits.indexOf(Math.max(...logits))];
    const probabilities = texts.map((_, other) => chances[legal.indexOf(other)] ?? 0);
    return { action, move: texts[action], probabilities };
  };
}

function checkOnTurn({ table, seat }) {
  if (table.over) refuse(`seat ${seat} is not on turn: the hand is over`);
  if (table.turn !== seat) refuse(`seat ${seat} is not on turn: seat ${table.turn} is`);
}

/** An agent from a checkpoint's bytes, its URL or, in Node, its path. */
export async function loadAgent(checkpoint, options = {}) {
  checkKeys(options, "the options object", [], ["temperature", "seed", "worlds"]);
  const { seed, worlds = 24 } = options;
  const choose = chooser(options, ACTIONS);
  asInteger(worlds, "worlds", MOST_WORLDS, 1);
  const { players, actor, critic } = await loadCheckpoint(checkpoint, readCheckpoint);

  /** A view's position, its legal actions, and the network's logit for each. */
  function consider(view) {
    const position = readView(view);
    const { table, hand } = position;
    checkOnTurn(position);
    if (table.players !== players) refuse(`this checkpoint was trained for ${players} players, not ${table.players}`);
    const relabel = relabelling(position);
    const outputs = outputsOf(actor, observe(position, relabel));
    const legal = table.legalActions(hand);
    return { position, legal, logits: legal.map((action) => outputs[relabel(action)]) };
  }

  function analyse(view) {
    if (!critic) refuse("this checkpoint has no critic, so it can act but not analyse");
    const { position, legal, logits } = consider(view);
    // Draws of its own, so that a hint changes no later move and is the same when asked again.
    const deals = worldsOf(position, worlds, randomFrom(seed ?? 0));
    const byWorld = legal.map((action) => deals.map((deal) => chanceOf(position.seat % 2, deal.after(action), critic)));
    const best = logits.indexOf(Math.max(...logits));
    const byMove = (figureOf) => Object.fromEntries(legal.map((action, at) => [ACTIONS[action], figureOf(byWorld[at])]));
    return {
      action: legal[best],
      move: ACTIONS[legal[best]],
      // The critic's favourite wins no more often than the network's, so a lead over that is no lead.
      chances: byMove((chances) => Math.min(mean(chances), mean(byWorld[best]))),
      margins: byMove((chances) => marginOf(chances.map((chance, world) => byWorld[best][world] - chance))),
    };
  }

  return { numPlayers: players, act: (view) => choose(consider(view)), analyse };
}

/** An agent between these, which stand at even steps from 0 to 1. Each move is drawn from the two nearest. */
export function dial(levels, strength, options = {}) {
  checkKeys(options, "the options object", [], ["seed"]);
  if (!Array.isArray(levels) || levels.length < 2 || !levels.every((level) => level?.act)) {
    refuse("levels must be a list of at least 2 loaded agents, the weakest first");
  }
  const { numPlayers, analyse } = levels.at(-1);
  if (levels.some((level) => level.numPlayers !== numPlayers)) refuse("the levels must be for one table size");
  if (!Number.isFinite(strength) || strength < 0 || strength > 1) {
    refuse(`strength must be a number from 0 to 1, not ${shown(strength)}`);
  }
  const random = randomFrom(options.seed ?? null);
  const place = strength * (levels.length - 1);
  const step = Math.floor(place);

  function act(view) {
    const answer = levels[step].act(view); // first, so that a refused view takes no draw
    return random() < place - step ? levels[step + 1].act(view) : answer;
  }

  return { numPlayers, act, analyse };
}

/** What chiamata.js and art.js build on. It is no part of the interface. */
export const shared = {
  refuse, located, shown, range, ascending, suitOf, rankOf, pointsOf, beats,
  checkKeys, checkVariant, checkRecord, checkOnTurn, asInteger, asList, asCard, asCards, asDeck, firstDeal, RECORD,
  relabelling, observation, loadCheckpoint, openCheckpoint, readLayers, outputsOf, chooser,
};
