// One level's network, behind questions that can be posted to a worker.
import * as classic from "../../../js/briscola.js";
import * as chiamata from "../../../js/chiamata.js";

/** @typedef {{ load: { bytes: ArrayBuffer, seats: number } } | { act: any } | { analyse: any }} Question */

/** Twice the package's default, since a review takes differences between its figures. */
const WORLDS = 48;

/** A function that answers questions, of which the first is to `load`. */
export function thinker() {
  /** @type {any} */
  let agent;
  return async (/** @type {Question} */ question) => {
    if ("act" in question) return agent.act(question.act);
    if ("analyse" in question) return agent.analyse(question.analyse);
    const { bytes, seats } = question.load;
    agent = await (seats === 5 ? chiamata.loadAgent(bytes) : classic.loadAgent(bytes, { worlds: WORLDS }));
    return null;
  };
}
