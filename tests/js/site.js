// The site's routes in Node, with stand-ins for a browser's storage and its workers.

import { readFileSync } from "node:fs";
import { Players } from "../../briscola_env/app/site/static/players.js";
import { Routes } from "../../briscola_env/app/site/static/routes.js";
import { Store } from "../../briscola_env/app/site/static/store.js";
import { thinker } from "../../briscola_env/app/site/static/thinking.js";

const MATCHES = "api/table/v1/matches";

export const disk = { isFull: false };

globalThis.localStorage = Object.create({
  getItem: (key) => localStorage[key] ?? null,
  removeItem: (key) => delete localStorage[key],
  setItem(key, text) {
    if (disk.isFull) throw new DOMException("full", "QuotaExceededError");
    localStorage[key] = text;
  },
});
globalThis.fetch = async (path) => new Response(readFileSync(path));

// The same deals in every run.
let state = 1;
Math.random = () => (state = (state * 48271) % 2147483647) / 2147483647;

/** @param {import("../../briscola_env/app/site/static/players.js").Levels} levels By their paths. */
export function newTab(levels) {
  const routes = new Routes(new Store(() => {}), new Players(levels, thinker));
  const refused = (error) => (error.status === undefined ? Promise.reject(error) : { status: error.status, code: error.code });
  const send = (method, path = "", body = undefined) => routes.answer(method, MATCHES + path, body).catch(refused);
  const act = ({ id, revision }, action, move) => send("POST", `/${id}`, { action, revision, move });
  return { routes, send, act, step: async (match) => (await act(match, ...plainAction(match))).match };
}

/** A pass, or else the first card, or else going on. */
export const plainAction = ({ phase, choices, scene }) =>
  phase === "your_turn" ? ["play", choices?.[0] ?? scene.hands[0][0]] : ["continue"];
