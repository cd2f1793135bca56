// Chiamata at a table: a run of deals, and its score sheet. It follows app/table/chiamata.py.
import { Game, checkView } from "../../../js/chiamata.js";
import { isCard } from "./scenes.js";

/** @import { Scene } from "./scenes.js" */
/** @import { Rules } from "./table.js" */

/**
 * All of it is public, and goes by seat, since the sides are a secret.
 * @typedef {object} Parts
 * @property {{ seat: number, move: string }[]} auction
 * @property {number | null} caller Whose bid stands.
 * @property {number | null} target
 * @property {number} multiplier
 * @property {string | null} called
 * @property {number | null} partner Who has played the called card.
 * @property {number[]} points
 * @property {number[]} tricks
 */

const NOTHING = [0, 0, 0, 0, 0];

/** A finished hand's line of the score sheet. One that was thrown in has no contract. @param {Game} game */
function scoreOf(game) {
  const { caller, partner, calledCard: called, target, multiplier, points } = checkView(game.view(0));
  const taken = points.reduce((sum, own, seat) => (seat === caller || seat === partner ? sum + own : sum), 0);
  const contract = called && { caller, partner, called, target, taken, multiplier, is_sweep: taken === 0 || taken === 120 };
  return { game_points: game.returns, contract };
}

/** @type {Rules<Game, Scene & Parts>} */
export const chiamata = {
  lengths: [1, 5, 10],
  deal: (_, dealer) => new Game({ dealer }),
  fromRecord: (record) => Game.fromRecord(record),

  opening: { auction: [], caller: null, target: null, multiplier: 1, called: null, partner: null, points: NOTHING, tricks: NOTHING },
  position(game) {
    const { caller, target, multiplier, calledCard, points } = checkView(game.view(0));
    return { caller, target: caller === null ? null : target, multiplier, called: calledCard, points };
  },
  noted({ auction, called }, made) {
    if (made.move === called) return { partner: made.seat };
    return isCard(made.move) || made.move.startsWith("call") ? {} : { auction: [...auction, made] };
  },
  gathered: ({ tricks }, { winner }) => ({ tricks: tricks.with(winner, tricks[winner] + 1) }),
  revealed: ({ partner }) => partner,
  openSeats: () => [0],

  isOver: (scored, { length }) => scored.filter((game) => scoreOf(game).contract).length >= length,
  standing: (scored, { length }) => ({
    best_of: null,
    hands: length,
    sheet: scored.map(scoreOf),
    totals: NOTHING.map((_, seat) => scored.reduce((sum, game) => sum + game.returns[seat], 0)),
  }),
  resultOf: (game) => game.returns,
  details: ({ legalMoves, justScored }) => ({
    choices: legalMoves.filter((move) => !isCard(move)),
    count: justScored && scoreOf(justScored),
  }),
  // A record of Chiamata holds one deal, so there is one a line, as in the arena's files.
  fileOf: (scored) => ({ text: scored.map((game) => `${JSON.stringify(game.record())}\n`).join(""), suffix: "jsonl" }),
};
