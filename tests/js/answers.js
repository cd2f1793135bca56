// What the player makes of vectors. It runs in Node and in a browser alike.

import * as classic from "../../js/briscola.js";
import * as chiamata from "../../js/chiamata.js";

export async function refusal(attempt) {
  try {
    await attempt();
    return null;
  } catch (error) {
    if (!(error instanceof classic.BriscolaError)) throw error;
    return error.message;
  }
}

export async function answers({ answered, refused }, temperature = 0) {
  const { checkView, loadAgent } = answered[0].view.variant === "chiamata" ? chiamata : classic;
  const playersOf = (view) => view.num_players ?? 5;
  const agents = {};
  for (const level of Object.keys(answered[0].levels)) {
    for (const players of new Set(answered.map(({ view }) => playersOf(view)))) {
      const url = new URL(`../../checkpoints/${level}-${players}p.safetensors`, import.meta.url);
      agents[level + players] = await loadAgent(url, { temperature });
    }
  }
  const ask = (level, view) => agents[level + playersOf(view)].act(view);
  return {
    answered: answered.map(({ view, levels }) => ({
      position: checkView(view),
      levels: Object.fromEntries(Object.keys(levels).map((level) => [level, ask(level, view)])),
    })),
    refused: await Promise.all(refused.map(({ view }) => refusal(() => ask("easy", view)))),
  };
}
