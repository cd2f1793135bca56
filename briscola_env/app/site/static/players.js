// The three levels. Each is fetched when it is first needed, and thinks in a worker, so that the page never freezes.
import { ApiError } from "../../web/static/js/api.js";

/** @import { Analysis } from "../../../js/briscola.js" */
/** @import { Question } from "./thinking.js" */

/** By level and then by the table's size. @typedef {Record<string, Record<string, { url: string, name: string }>>} Levels */
/** @typedef {(question: Question) => Promise<any>} Think */

const NO_ANSWER = 0;

/** A function that puts questions to a new worker. @returns {Think} */
export function inWorker() {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const failure = new Promise((_, reject) => worker.addEventListener("error", reject));
  return (question) => {
    const { port1, port2 } = new MessageChannel();
    worker.postMessage(question, [port2]);
    const reply = new Promise((resolve, reject) => {
      port1.onmessage = ({ data }) => {
        port1.close();
        if ("error" in data) reject(new Error(data.error));
        else resolve(data.answer);
      };
    });
    return Promise.race([reply, failure]);
  };
}

export class Players {
  /** By URL: what thinks with that level, once it has it. @type {Map<string, Promise<Think>>} */
  #loaded = new Map();
  #newThinker;

  /**
   * @param {Levels} levels
   * @param {() => Think} newThinker
   */
  constructor(levels, newThinker) {
    this.levels = levels;
    this.#newThinker = newThinker;
  }

  /** @type {(level: string, view: any) => Promise<string>} */
  async act(level, view) {
    const think = await this.load(level, view.num_players ?? 5);
    return (await think({ act: view })).move;
  }

  /** Expert's, of a view of the classic game. @type {(view: any) => Promise<Analysis>} */
  async analyse(view) {
    const think = await this.load("expert", view.num_players);
    return think({ analyse: view });
  }

  /** One that fails is fetched again the next time. @type {(level: string, seats: number) => Promise<Think>} */
  load(level, seats) {
    const url = this.levels[level]?.[seats]?.url;
    const loading = this.#loaded.get(url) ?? this.#fetch(url, seats);
    this.#loaded.set(url, loading);
    return loading.catch((cause) => {
      this.#loaded.delete(url);
      throw new ApiError(NO_ANSWER, { code: "no_level", detail: String(cause) });
    });
  }

  /**
   * The page fetches it, since a worker that is older than the service worker may not get what that has kept.
   * @type {(url: string, seats: number) => Promise<Think>}
   */
  async #fetch(url, seats) {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${url} has the status ${response.status}`);
    const bytes = await response.arrayBuffer();
    const think = this.#newThinker();
    await think({ load: { bytes, seats } });
    return think;
  }
}
