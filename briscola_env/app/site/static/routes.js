// The server's routes for playing alone, answered in the browser. They follow app/web/table_routes.py and answers.py.
import { BriscolaError, shared } from "../../../js/briscola.js";
import { ApiError } from "../../web/static/js/api.js";
import * as coach from "./coach.js";
import { newId, startOf } from "./store.js";
import { Table } from "./table.js";

/** @import { Players } from "./players.js" */
/** @import { Match, Store } from "./store.js" */

const ROUTE = /^api\/table\/v1\/matches(?:\/(\w+)(?:\/reviews\/(\d+)(\/given-away)?)?)?$/;
const [BAD_REQUEST, NOT_FOUND] = [400, 404];

/** @param {Match} match */
function summary({ id, table }) {
  const { length: _, ...options } = table.options;
  const { assisted, phase, scored, rules } = table;
  return { id, started: startOf(id), ...options, assisted, phase, ...rules.standing(scored, table.options), hands_scored: scored.length };
}

/** @param {Match} match */
function state(match) {
  const { revision, table } = match;
  const { options, scenes, legalMoves, justScored } = table;
  const details = table.rules.details({ options, scenes, legalMoves, justScored });
  return { ...summary(match), revision, scene: table.seen(scenes[scenes.length - 1]), can_undo: table.undoable > 0, ...details };
}

/** @param {Match} match */
function listed(match) {
  const { scored, rules } = match.table;
  return {
    ...summary(match),
    results: scored.map(rules.resultOf),
    given_away: scored.map((_, hand) => match.givenAway[hand]?.chance ?? null),
    judged_by: scored.map((_, hand) => match.givenAway[hand]?.judge ?? null),
    ended: scored.map((_, hand) => match.ended[hand] ?? null),
    playable: true,
  };
}

export class Routes {
  /** The requests that are not answered yet. */
  unanswered = 0;

  /**
   * @param {Store} store
   * @param {Players} players
   */
  constructor(store, players) {
    this.store = store;
    this.players = players;
  }

  /** @type {(method: string, url: string, body?: any) => Promise<unknown>} */
  async answer(method, url, body) {
    const [isKnown, id, hand, onlyCost] = url.match(ROUTE) ?? [];
    if (!isKnown) throw new ApiError(NOT_FOUND);
    this.unanswered += 1;
    try {
      // Never within the click that asked, which would go on to gather the trick that it has finished.
      await new Promise((resolve) => setTimeout(resolve));
      if (!id) return await (method === "GET" ? this.#list() : this.#begin(body));
      if (hand) return await this.#review(id, Number(hand) - 1, Boolean(onlyCost));
      if (method === "POST") return await this.#act(id, body);
      return method === "GET" ? state(this.store.get(id)) : this.store.delete(id);
    } catch (error) {
      throw error instanceof BriscolaError ? new ApiError(BAD_REQUEST, { detail: error.message }) : error;
    } finally {
      this.unanswered -= 1;
    }
  }

  /** The attributes of a link that saves the finished hands. @param {string} id */
  recordLink(id) {
    if (!this.store.ids().includes(id)) return { hidden: true }; // another tab has deleted it
    const { rules, scored, options } = this.store.get(id).table;
    const { text, suffix } = rules.fileOf(scored, options);
    return { href: `data:application/${suffix},${encodeURIComponent(text)}`, download: `briscola-${id}.${suffix}` };
  }

  #list() {
    const agents = Object.entries(this.players.levels).map(([name, sizes]) => ({ name, num_players: Object.keys(sizes).map(Number) }));
    const matches = this.store.ids().flatMap((id) => {
      try {
        return /** @type {object} */ (listed(this.store.get(id)));
      } catch (error) {
        // What a later version stored is whole, and must not be offered for deletion.
        return /** @type {any} */ (error).code === "newer" ? [] : { id, started: startOf(id), damaged: true };
      }
    });
    return { agents, matches };
  }

  /** @param {Record<string, any>} request */
  async #begin(request) {
    const { variant = "classic", opponent, trump_exchange = false, partners_show = false } = request;
    const { num_players = 5, best_of = request.hands } = request;
    const partner = num_players === 4 ? request.partner : null;
    const unknown = [opponent, partner ?? opponent].find((level) => !Object.hasOwn(this.players.levels, level));
    if (unknown !== undefined) shared.refuse(`there is no level ${shared.shown(unknown)}`);
    const table = new Table({ variant, num_players, trump_exchange, partners_show, length: best_of, opponent, partner });
    // Now, so that no hand is begun that could not go on.
    await Promise.all([opponent, partner ?? opponent].map((level) => this.players.load(level, num_players)));
    await this.#computerMoves(table);
    const match = { id: newId(), revision: 0, table, ended: [], givenAway: [] };
    this.store.put(match);
    return state(match);
  }

  /** @type {(id: string, request: { action: string, revision: number, move: string }) => Promise<object>} */
  async #act(id, { action, revision, move }) {
    const { table } = this.store.getAt(id, revision);
    if (action === "hint" || action === "cards_left") {
      const answer = action === "hint" ? await table.hint((view) => coach.hint(this.players, view)) : table.cardsLeft();
      return { match: state(this.#save(id, revision, table, false)), [action]: answer };
    }
    if (action === "play") table.play(move);
    else if (action === "undo") table.undo();
    else table.goOn();
    const firstStep = table.scenes.length - 1;
    await this.#computerMoves(table);
    const steps = table.scenes.slice(firstStep, -1).map((scene) => table.seen(scene));
    return { match: state(this.#save(id, revision, table, true)), steps, played: table.played };
  }

  /** @param {Table} table */
  #computerMoves(table) {
    return table.computerMoves((level, view) => this.players.act(level, view));
  }

  /**
   * It reads the match again: while the computer thought, another tab may have moved, or a hint may have marked it.
   * @type {(id: string, revision: number, table: Table, hasMoved: boolean) => Match}
   */
  #save(id, revision, table, hasMoved) {
    const before = this.store.getAt(id, revision);
    table.assisted ||= before.table.assisted;
    const match = { ...before, table, revision: revision + Number(hasMoved) };
    if (hasMoved && table.justScored) match.ended[table.scored.length - 1] = new Date().toISOString();
    this.store.put(match);
    return match;
  }

  /** @type {(id: string, index: number, onlyCost: boolean) => Promise<object>} */
  async #review(id, index, onlyCost) {
    const { table } = this.store.get(id);
    const hand = table.scored[index];
    if (!hand) throw new ApiError(NOT_FOUND);
    const judge = this.players.levels.expert[table.options.num_players].name;
    const answer = onlyCost
      ? { given_away: await coach.givenAway(this.players, table, hand), judged_by: judge }
      : await coach.review(this.players, table, hand);
    if ("given_away" in answer) {
      const latest = this.store.get(id);
      latest.givenAway[index] = { chance: answer.given_away, judge };
      this.store.put(latest);
    }
    return answer;
  }
}
