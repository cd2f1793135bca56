// A hand's moments as they lie on the table, ready to be drawn. It follows app/table/scene.py.
import { ACTIONS, shared } from "../../../js/briscola.js";

/** @import { AnyGame, Rules } from "./table.js" */

/**
 * What the games have in common.
 * @typedef {object} Scene
 * @property {number} dealer
 * @property {number | null} turn Null while a finished trick lies on the table, and once the hand is over.
 * @property {string[][]} hands
 * @property {{ seat: number, card: string }[]} trick
 * @property {number} stake
 * @property {number | null} taker Who takes the trick on the table, once it is finished.
 */

const CARDS = ACTIONS.slice(0, 40);

/** @param {string} move */
export const isCard = (move) => CARDS.includes(move);

/** @param {string} card */
export const pointsOf = (card) => shared.pointsOf(CARDS.indexOf(card));

/** The cards among these moves, by their numbers. @param {string[]} moves */
export const cardsIn = (moves) => CARDS.filter((card) => moves.includes(card));

/** @param {AnyGame} game */
export const movesOf = (game) => game.view(0).moves;

/** The same deal before its first move. @type {(rules: Rules<any, any>, game: AnyGame) => AnyGame} */
export function rewound(rules, game) {
  const record = game.record();
  return rules.fromRecord({ ...record, hands: [{ ...record.hands[0], moves: [] }] });
}

/**
 * A hand step by step, with all cards open: the deal, each move, and each trick's gathering.
 * @type {(rules: Rules<any, any>, played: AnyGame) => Scene[]}
 */
export function scenesOf(rules, played) {
  const game = rewound(rules, played);
  /** With all that the rules can tell. @type {(scene: Scene) => Scene} */
  function asItStands(scene) {
    const hands = game.returns.map((_, seat) => game.view(seat).hand);
    return { ...scene, turn: game.turn, hands, ...rules.position(game) };
  }

  const empty = { trick: [], stake: 0, taker: null };
  let scene = asItStands({ dealer: game.view(0).dealer, turn: null, hands: [], ...empty, ...rules.opening });
  const scenes = [scene];
  for (const move of movesOf(played)) {
    const seat = /** @type {number} */ (game.turn);
    const taken = game.play(move);
    scene = { ...scene, ...rules.noted(scene, { seat, move }) };
    if (isCard(move)) {
      // The rules gather a trick at once, but a finished one has a scene of its own.
      const [trick, stake] = [[...scene.trick, { seat, card: move }], scene.stake + pointsOf(move)];
      const hands = scene.hands.map((hand) => hand.filter((card) => card !== move));
      scene = { ...scene, trick, stake, hands, turn: taken ? null : game.turn, taker: taken?.winner ?? null };
      if (taken) {
        scenes.push(scene);
        scene = asItStands({ ...scene, ...empty, ...rules.gathered(scene, taken) });
      }
    } else {
      scene = asItStands(scene);
    }
    scenes.push(scene);
  }
  return scenes;
}
