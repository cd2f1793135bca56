// The processor time that js/briscola.js takes over a move and over an analysis, checking the view included.
//
//   node benchmarks/js_player.mjs

import { readFileSync } from "node:fs";
import { loadAgent } from "../js/briscola.js";

const milliseconds = () => (process.cpuUsage().user + process.cpuUsage().system) / 1000;
const inCheckout = (path) => new URL(`../${path}`, import.meta.url);
const { answered } = JSON.parse(readFileSync(inCheckout("js/vectors.json")));
const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];

function timed(work) {
  const began = milliseconds();
  work();
  return milliseconds() - began;
}

// Expert's analyses come first, so that the slowest includes the engine's warming up.
for (const level of ["expert", "standard", "easy"]) {
  for (const players of [2, 4]) {
    const agent = await loadAgent(inCheckout(`checkpoints/${level}-v2-${players}p.safetensors`));
    const views = answered.map(({ view }) => view).filter((view) => view.num_players === players);
    const analyses = views.map((view) => timed(() => agent.analyse(view)));
    const moves = Array.from({ length: 9 }, () => timed(() => views.forEach(agent.act)) / views.length);
    console.log(
      `${level}, ${players} players: a move takes ${median(moves).toFixed(2)} ms; an analysis`,
      `${median(analyses).toFixed(0)} ms, ${analyses[0].toFixed(0)} at first and ${Math.max(...analyses).toFixed(0)} at most`,
    );
  }
}
