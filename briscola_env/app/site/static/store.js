// This browser's matches, each under a key of its own in localStorage, so that a damaged one harms no other.
import { shared } from "../../../js/briscola.js";
import { ApiError } from "../../web/static/js/api.js";
import { Table } from "./table.js";

/**
 * @typedef {object} Match
 * @property {string} id
 * @property {number} revision Goes up with every change to the game, so that no request can apply twice.
 * @property {Table} table
 * @property {(string | null)[]} ended When each hand was scored.
 * @property {({ chance: number, judge: string } | null)[]} givenAway By hand, once it has been worked out.
 */

const FORMAT = { format: "briscola-site-match", version: 1 };
const PREFIX = "briscola-match-";
const ID = /^[0-9a-f]{16}$/;
const TIME_DIGITS = 12;
const [NOT_FOUND, CONFLICT, GONE] = [404, 409, 410];

/** An id begins with the time, so that even a damaged match has its date and its place in the list. */
export function newId() {
  const [random] = crypto.getRandomValues(new Uint16Array(1));
  return Date.now().toString(16).padStart(TIME_DIGITS, "0") + random.toString(16).padStart(4, "0");
}

/** @param {string} id */
export const startOf = (id) => new Date(parseInt(id.slice(0, TIME_DIGITS), 16)).toISOString();

/** @param {Match} match */
function textOf({ revision, table, ended, givenAway }) {
  const { options, trickWaits, assisted, games } = table;
  const records = games.map((game) => game.record());
  return JSON.stringify({ ...FORMAT, revision, options, trick_waits: trickWaits, assisted, ended, given_away: givenAway, records });
}

/** @type {(id: string, text: string) => Match} */
function matchFrom(id, text) {
  const { format, version, revision, options, trick_waits, assisted, ended, given_away, records } = JSON.parse(text);
  if (format === FORMAT.format && version > FORMAT.version) throw new ApiError(CONFLICT, { code: "newer" });
  const isWhole = format === FORMAT.format && Number.isInteger(revision) && [ended, given_away, records].every(Array.isArray);
  if (!isWhole || typeof options.opponent !== "string") shared.refuse("this is no stored match");
  const table = Object.assign(new Table(options, records), { trickWaits: trick_waits === true, assisted: assisted === true });
  if (table.trickWaits && (table.scenes.at(-1)?.taker ?? null) === null) shared.refuse("no trick is waiting");
  return { id, revision, table, ended, givenAway: given_away };
}

/** What `use` gives, or nothing where the browser denies storage or has no room. @type {<T>(use: () => T) => T | undefined} */
function ifAllowed(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

export class Store {
  /** The text of each match that could not be stored. It lasts until the page is closed. @type {Map<string, string>} */
  #unsaved = new Map();

  /** @param {() => void} onWrite It is called whenever `isSaved` may have changed. */
  constructor(onWrite) {
    this.onWrite = onWrite;
  }

  get isSaved() {
    return this.#unsaved.size === 0;
  }

  /** The newest first. */
  ids() {
    const keys = ifAllowed(() => Object.keys(localStorage)) ?? [];
    const stored = keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
    return [...new Set([...stored, ...this.#unsaved.keys()])].filter((id) => ID.test(id)).sort().reverse();
  }

  /** @param {string} id */
  get(id) {
    const text = this.#unsaved.get(id) ?? ifAllowed(() => localStorage.getItem(PREFIX + id));
    if (typeof text !== "string") throw new ApiError(NOT_FOUND);
    try {
      return matchFrom(id, text);
    } catch (error) {
      throw error instanceof ApiError ? error : new ApiError(GONE, { code: "damaged" });
    }
  }

  /** @type {(id: string, revision: number) => Match} */
  getAt(id, revision) {
    const match = this.get(id);
    if (match.revision !== revision) throw new ApiError(CONFLICT, { code: "moved_on" });
    return match;
  }

  /** Another tab may write at any `await`, so a match is read and put back with none between. @param {Match} match */
  put(match) {
    this.#unsaved.set(match.id, textOf(match));
    this.#write();
  }

  /** @param {string} id */
  delete(id) {
    this.#unsaved.delete(id);
    ifAllowed(() => localStorage.removeItem(PREFIX + id));
    this.#write();
  }

  /** All that waits, since there may be room again. */
  #write() {
    for (const [id, text] of this.#unsaved) {
      ifAllowed(() => {
        localStorage.setItem(PREFIX + id, text);
        this.#unsaved.delete(id);
      });
    }
    this.onWrite();
  }
}
