// The classic game at a table: two sides, a stock, and a match of hands won. It follows app/table/classic.py.
import { Game, checkView } from "../../../js/briscola.js";
import { cardsIn, isCard, pointsOf } from "./scenes.js";

/** @import { Scene } from "./scenes.js" */
/** @import { Rules } from "./table.js" */

/**
 * Pairs go by side.
 * @typedef {object} Parts
 * @property {string} trump
 * @property {number} stock
 * @property {string | null} face_up
 * @property {{ seat: number, move: string, gives: string, takes: string | null }[]} exchanges Made before this lead.
 * @property {{ seat: number, card: string } | null} last_draw Who drew the face-up card, during the next trick.
 * @property {number[]} points
 * @property {number[]} tricks
 */

const SIDES = [0, 1];

/** @param {Game[]} scored */
const winsIn = (scored) => SIDES.map((side) => scored.filter((game) => game.returns[side] > 0).length);

/** @type {(scene: Parts, seat: number, move: string) => Parts["exchanges"][0]} */
const exchange = ({ trump, face_up }, seat, move) => ({ seat, move, gives: move[1] + trump, takes: face_up });

/** The cards worth points that a side took, the dearest first. @type {(scenes: Scene[], side: number) => string[]} */
function scoringCards(scenes, side) {
  const tricks = scenes.filter(({ taker }) => taker !== null && taker % 2 === side);
  const pile = cardsIn(tricks.flatMap(({ trick }) => trick.map(({ card }) => card)));
  return pile.filter(pointsOf).sort((one, other) => pointsOf(other) - pointsOf(one));
}

/** @type {Rules<Game, Scene & Parts>} */
export const classic = {
  lengths: [1, 3, 5],
  deal: ({ num_players, trump_exchange, partners_show }, dealer) =>
    new Game({ numPlayers: num_players, trumpExchange: trump_exchange, partnersShow: partners_show, dealer }),
  fromRecord: (record) => Game.fromRecord(record),

  opening: { trump: "", stock: 0, face_up: null, exchanges: [], last_draw: null, points: [0, 0], tricks: [0, 0] },
  position(game) {
    const view = game.view(0);
    const { stockSize, faceUp, points } = checkView(view);
    return { trump: view.turned_up[1], stock: stockSize, face_up: faceUp, points };
  },
  noted: (scene, { seat, move }) => (isCard(move) ? {} : { exchanges: [...scene.exchanges, exchange(scene, seat, move)] }),
  gathered: ({ face_up, tricks }, { winner, drawn }) => ({
    exchanges: [],
    last_draw: drawn.find(({ card }) => card === face_up) ?? null,
    tricks: tricks.with(winner % 2, tricks[winner % 2] + 1),
  }),
  revealed: ({ stock }) => stock,
  openSeats: ({ stock }, { partners_show }) => (partners_show && stock === 0 ? [0, 2] : [0]),

  isOver: (scored, { length }) => Math.max(...winsIn(scored)) > length / 2,
  standing: (scored, { length }) => ({ best_of: length, wins: winsIn(scored) }),
  resultOf: (game) => game.scores[0],
  details: ({ options, scenes, legalMoves, justScored }) => ({
    wins_needed: (options.length + 1) / 2,
    exchanges: legalMoves.filter((move) => !isCard(move)).map((move) => exchange(scenes[scenes.length - 1], 0, move)),
    count: justScored && SIDES.map((side) => scoringCards(scenes, side)),
  }),
  fileOf(scored, { length }) {
    const records = scored.map((game) => game.record());
    const options = { ...records[0].options, best_of: length };
    return { text: JSON.stringify({ ...records[0], options, hands: records.flatMap(({ hands }) => hands) }), suffix: "json" };
  },
};
