// Expert's hints and reviews, in figures. The sentences need the server, and Chiamata has no figures here.
import { movesOf, rewound, scenesOf } from "./scenes.js";
import { PERSON } from "./table.js";

/** @import { Players } from "./players.js" */
/** @import { AnyGame, Table } from "./table.js" */

/** Of the chance of winning. Less is not worth a player's attention. */
const SMALLEST_MISTAKE = 0.02;

/** @param {number} figure */
const rounded = (figure) => Math.round(figure * 1e4) / 1e4;

/** @type {(players: Players, view: any) => Promise<object>} */
export async function hint(players, view) {
  if (view.variant === "chiamata") return { move: await players.act("expert", view), values: {} };
  const { move, chances } = await players.analyse(view);
  return { move, chances, reason: null };
}

/** Each of the person's moves in a finished hand, with their view before it. @type {(table: Table, hand: AnyGame) => { view: any, played: string }[]} */
function ownMoves({ rules }, hand) {
  const game = rewound(rules, hand);
  return movesOf(hand).flatMap((played) => {
    const view = game.turn === PERSON && game.view(PERSON);
    game.play(played);
    return view ? [{ view, played }] : [];
  });
}

/**
 * A move's `cost` is the chance that it gave up against Expert's, or 0 if it was no clear mistake.
 * @param {Players} players
 * @param {{ view: any, played: string }} own
 */
async function judge(players, { view, played }) {
  const { move: best, chances, margins } = await players.analyse(view);
  const loss = chances[best] - chances[played];
  return { played, best, chances, cost: loss > margins[played] && loss >= SMALLEST_MISTAKE ? rounded(loss) : 0, reason: null };
}

/** @param {{ cost: number }[]} verdicts */
const totalCost = (verdicts) => rounded(verdicts.reduce((sum, { cost }) => sum + cost, 0));

/** @type {(players: Players, table: Table, hand: AnyGame) => Promise<Record<string, any>>} */
export async function review(players, table, hand) {
  const [scenes, result] = [scenesOf(table.rules, hand), hand.returns[PERSON]];
  if (table.options.variant === "chiamata") return { scenes, verdicts: [], mistakes: [], guesses: null, result };
  const turns = scenes.flatMap(({ turn }, index) => (turn === PERSON ? [index] : []));
  const verdicts = [];
  // One at a time, so that a move at the table never waits behind a whole review.
  for (const [number, own] of ownMoves(table, hand).entries()) {
    const scene = turns[number];
    const trick = 1 + scenes.slice(0, scene).filter(({ taker }) => taker !== null).length;
    verdicts.push({ scene, trick, ...(await judge(players, own)) });
  }
  const mistakes = verdicts.filter(({ cost }) => cost).sort((one, other) => other.cost - one.cost);
  return { scenes, verdicts, mistakes, result: (1 + result) / 2, swings: null, given_away: totalCost(verdicts) };
}

/** A review's `given_away`, sooner: Expert's own moves need no analysis. @type {(players: Players, table: Table, hand: AnyGame) => Promise<number>} */
export async function givenAway(players, table, hand) {
  const verdicts = [];
  for (const own of ownMoves(table, hand)) {
    if (own.played !== (await players.act("expert", own.view))) verdicts.push(await judge(players, own));
  }
  return totalCost(verdicts);
}
