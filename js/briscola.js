// Plays Briscola with a briscola-env checkpoint. No dependency and no build step. MIT licence.
//
//   const agent = await loadAgent("standard-2p.safetensors");
//   const { move } = agent.act(view);

/** Input that cannot be used. The message names the cause. */
export class BriscolaError extends Error {
  name = "BriscolaError";
}

function refuse(cause) {
  throw new BriscolaError(cause);
}

const shown = (value) => (typeof value === "string" ? `'${value.slice(0, 30)}'` : String(value).slice(0, 30));
const range = (length) => Array.from({ length }, (_, index) => index);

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
  tricks = 0;
  /** The cards on the table by seat, and the same for finished tricks, the latest first. */
  trick = [];
  finished = [];
  /** The cards on the table in the order of play, and the one that is taking them. */
  laid = [];
  best = null;
  lastLeader = null;
  faceUpHolder = null;
  played = new Set();
  points = [0, 0];

  constructor(players, exchange, dealer, turnedUp) {
    this.players = players;
    this.exchange = exchange;
    this.turn = (dealer + 1) % players;
    this.faceUp = turnedUp;
    this.trump = suitOf(turnedUp);
    /** By seat, the cards that everyone saw it take. */
    this.shown = range(players).map(() => new Set());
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
    this.finished.unshift(this.trick);
    this.trick = [];
    this.laid = [];
    this.best = null;
    this.tricks += 1;
    this.lastLeader = this.turn;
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

// ---- Reading a view.

const VIEW_KEYS = ["num_players", "trump_exchange", "dealer", "seat", "turned_up", "hand", "moves"];

function refuseUnknownKeys(object, name, known) {
  if (typeof object !== "object" || object === null || Array.isArray(object)) {
    refuse(`${name} must be an object of keys and values, not ${shown(object)}`);
  }
  const unknown = Object.keys(object).find((key) => !known.includes(key));
  if (unknown !== undefined) refuse(`${name} has an unknown key ${shown(unknown)}; choose from ${known.join(", ")}`);
}

function asInteger(value, name, highest) {
  if (!Number.isInteger(value)) refuse(`${name} must be an integer, not ${shown(value)}`);
  if (value < 0 || value > highest) refuse(`${name} must be from 0 to ${highest}, not ${value}`);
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

/** The table after the view's moves, with its seat and hand. One that no deal could lead to is refused. */
function readView(view) {
  refuseUnknownKeys(view, "the view", VIEW_KEYS);
  const missing = VIEW_KEYS.filter((key) => view[key] === undefined);
  if (missing.length > 0) refuse(`the view lacks ${missing.join(", ")}`);
  const { num_players: players, trump_exchange: exchange } = view;
  if (players !== 2 && players !== 4) refuse(`the number of players must be 2 or 4, not ${shown(players)}`);
  if (typeof exchange !== "boolean") refuse(`trump_exchange must be true or false, not ${shown(exchange)}`);
  const dealer = asInteger(view.dealer, "dealer", players - 1);
  const seat = asInteger(view.seat, "seat", players - 1);
  const hand = asList(view.hand, "hand", 3, asCard);
  const repeated = hand.find((card, index) => hand.lastIndexOf(card) !== index);
  if (repeated !== undefined) refuse(`hand has ${CARDS[repeated]} twice`);

  const table = new Table(players, exchange, dealer, asCard(view.turned_up, "turned_up"));
  asList(view.moves, "moves", ACTIONS.length, asAction).forEach((action, index) => {
    const fault = table.moveFault(action);
    if (fault) refuse(`move ${index + 1} (${ACTIONS[action]}) is impossible: ${fault}`);
    table.play(action);
  });
  checkHand(table, seat, hand);
  return { table, seat, hand: hand.sort(ascending) };
}

function checkHand(table, seat, hand) {
  const size = table.handSize(seat);
  if (hand.length !== size) refuse(`after these moves seat ${seat} holds ${size} cards, but hand has ${hand.length}`);
  for (const card of hand) {
    const fault = table.holdingFault(seat, card);
    if (fault) refuse(`the hand is impossible: ${fault}`);
  }
  for (const card of [...table.shown[seat]].sort(ascending)) {
    if (!hand.includes(card)) refuse(`the hand lacks ${CARDS[card]}, which seat ${seat} took face up`);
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

/** The places of the ones in the observation of the seat on turn. */
function observe({ table, seat, hand }, relabel) {
  const ones = [];
  let start = 0;
  const field = (width, places) => {
    for (const place of places) ones.push(start + place);
    start += width;
  };
  const present = (values) => values.filter((value) => value !== null && value !== undefined);
  const count = (width, number) => field(width, range(Math.min(width, number)));
  const flag = (isSet) => field(1, isSet ? [0] : []);
  const seats = (some) => field(4, present(some).map((other) => (other - seat + players) % players));
  const plane = (cards) => field(40, present(cards).map(relabel));
  const score = (points) => {
    count(31, Math.ceil(points / 2));
    flag(points % 2 === 1);
  };

  const { players, trump, best, stake, stock, played, faceUp, trick, finished } = table;
  const [ours, theirs] = [table.points[seat % 2], table.points[1 - (seat % 2)]];
  const isTrump = (card) => suitOf(card) === trump;
  const swappedBy = table.shown.map((cards) => [...cards].filter((card) => card !== faceUp));
  const swapped = swappedBy.flat();
  const seen = new Set([...hand, ...swapped, faceUp]);
  const unseen = range(40).filter((card) => !played.has(card) && !seen.has(card));

  count(20, table.tricks);
  field(4, [table.laid.length]);
  seats([table.lastLeader]);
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
  return ones;
}

// ---- The checkpoint: a safetensors file, which is a header's length, a JSON header, and the numbers.

const NEWEST_VERSIONS = { format_version: 1, encoding_version: 1 };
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
  const headerEnd = bytes.length < 8 ? Infinity : 8 + Number(file.getBigUint64(0, true));
  const header = headerEnd <= bytes.length && parseJson(new TextDecoder().decode(bytes.subarray(8, headerEnd)));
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

function readCheckpoint(bytes) {
  const file = readSafetensors(bytes);
  const { metadata } = file;
  if (metadata.format !== "briscola-checkpoint") refuse("this is a safetensors file, but not a Briscola checkpoint");
  for (const [key, newest] of Object.entries(NEWEST_VERSIONS)) {
    const version = Number(metadata[key]);
    if (!Number.isInteger(version) || version < 1) damaged(`its ${key} is ${shown(metadata[key])}`);
    if (version > newest) {
      refuse(`the checkpoint has ${key} ${version}, newer than this player's ${newest}: upgrade briscola.js`);
    }
  }
  const architecture = parseJson(metadata.architecture);
  if (!architecture?.kind) damaged("it names no architecture");
  if (architecture.kind !== "residual-mlp") {
    refuse(`the checkpoint's architecture is ${shown(architecture.kind)}, and briscola.js plays only 'residual-mlp'`);
  }
  const players = Number(String(parseJson(metadata.table_sizes)));
  if (players !== 2 && players !== 4) damaged(`its table sizes are ${shown(metadata.table_sizes)}`);
  const inputs = observationSize(players);
  // The critic does not play, but damage there is damage to the file.
  readLayers(file, "critic", architecture.critic, inputs + 40 * (players - 1), 2);
  return { players, layers: readLayers(file, "actor", architecture.actor, inputs, ACTIONS.length) };
}

async function readBytes(source) {
  if (ArrayBuffer.isView(source)) return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  if (source instanceof ArrayBuffer) return new Uint8Array(source);
  if (typeof source !== "string" && !(source instanceof URL)) {
    refuse(`a checkpoint must be given as bytes or by its URL, not ${shown(source)}`);
  }
  // Node's fetch reads no files. Asked for in this way, the module stays hidden from bundlers.
  const files = globalThis.process?.getBuiltinModule?.("node:fs/promises");
  try {
    if (files && !/^(https?|data|blob):/i.test(source)) {
      return await files.readFile(/^file:/i.test(source) ? new URL(source) : source);
    }
    const response = await fetch(source);
    if (!response.ok) throw new Error(`status ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  } catch (cause) {
    throw new BriscolaError(`cannot read the checkpoint ${source}: ${cause.message}`, { cause });
  }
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

function logitsOf(layers, ones) {
  const stream = inputLayer(layers[0], ones);
  for (const layer of layers.slice(1, -1)) {
    const added = linear(layer, stream);
    for (let unit = 0; unit < stream.length; unit++) stream[unit] += Math.max(0, added[unit]);
  }
  return linear(layers.at(-1), stream);
}

// ---- The agent.

function softmax(logits, temperature) {
  const highest = Math.max(...logits);
  const weights = logits.map((logit) => Math.exp((logit - highest) / temperature));
  const total = weights.reduce((sum, weight) => sum + weight);
  return weights.map((weight) => weight / total);
}

/** A function that gives numbers from 0 up to 1: SplitMix64, the same in every JavaScript engine. */
function seededRandom(seed) {
  const wrap = (number) => BigInt.asUintN(64, number);
  let state = BigInt(seed);
  return () => {
    state = wrap(state + 0x9e3779b97f4a7c15n);
    let mixed = wrap((state ^ (state >> 30n)) * 0xbf58476d1ce4e5b9n);
    mixed = wrap((mixed ^ (mixed >> 27n)) * 0x94d049bb133111ebn);
    return Number(mixed >> 11n) / 2 ** 53;
  };
}

/** The index at which the running total of the chances passes `share`. */
function drawIndex(chances, share) {
  let total = 0;
  const index = chances.findIndex((chance) => (total += chance) > share);
  return index >= 0 ? index : chances.indexOf(Math.max(...chances)); // rounding left the total short of 1
}

/** An agent from a checkpoint's bytes, its URL or, in Node, its path. */
export async function loadAgent(checkpoint, options = {}) {
  refuseUnknownKeys(options, "the options object", ["temperature", "seed"]);
  const { temperature = 0, seed = null } = options;
  if (!Number.isFinite(temperature) || temperature < 0) {
    refuse(`temperature must be a number of at least 0, not ${shown(temperature)}`);
  }
  const random = seed === null ? Math.random : seededRandom(asInteger(seed, "seed", Number.MAX_SAFE_INTEGER));
  const { players, layers } = readCheckpoint(await readBytes(checkpoint));

  function act(view) {
    const position = readView(view);
    const { table, seat, hand } = position;
    if (table.over) refuse(`seat ${seat} is not on turn: the hand is over`);
    if (table.turn !== seat) refuse(`seat ${seat} is not on turn: seat ${table.turn} is`);
    if (table.players !== players) refuse(`this checkpoint was trained for ${players} players, not ${table.players}`);

    const relabel = relabelling(position);
    const outputs = logitsOf(layers, observe(position, relabel));
    const legal = table.legalActions(hand);
    const logits = legal.map((action) => outputs[relabel(action)]);
    const chances = softmax(logits, temperature || 1);
    const action = legal[temperature > 0 ? drawIndex(chances, random()) : logits.indexOf(Math.max(...logits))];
    const probabilities = ACTIONS.map((_, other) => chances[legal.indexOf(other)] ?? 0);
    return { action, move: ACTIONS[action], probabilities };
  }

  return { numPlayers: players, act };
}
