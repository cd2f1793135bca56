// What the player makes of vectors. It runs in Node and in a browser alike.

import { BriscolaError, checkView, loadAgent } from "../../js/briscola.js";

export async function refusal(attempt) {
  try {
    await attempt();
    return null;
  } catch (error) {
    if (!(error instanceof BriscolaError)) throw error;
    return error.message;
  }
}

export async function answers({ answered, refused }, temperature = 0) {
  const agents = {};
  for (const level of Object.keys(answered[0].levels)) {
    for (const players of [2, 4]) {
      const url = new URL(`../../checkpoints/${level}-${players}p.safetensors`, import.meta.url);
      agents[level + players] = await loadAgent(url, { temperature });
    }
  }
  const ask = (level, view) => agents[level + view.num_players].act(view);
  return {
    answered: answered.map(({ view, levels }) => ({
      position: checkView(view),
      levels: Object.fromEntries(Object.keys(levels).map((level) => [level, ask(level, view)])),
    })),
    refused: await Promise.all(refused.map(({ view }) => refusal(() => ask("easy", view)))),
  };
}
