// The processor time that js/briscola.js takes over a move, checking the view included.
//
//   node benchmarks/js_player.mjs

import { readFileSync } from "node:fs";
import { loadAgent } from "../js/briscola.js";

const ROUNDS = 9;
const milliseconds = () => (process.cpuUsage().user + process.cpuUsage().system) / 1000;
const inCheckout = (path) => new URL(`../${path}`, import.meta.url);
const { answered } = JSON.parse(readFileSync(inCheckout("js/vectors.json")));

for (const level of ["easy", "standard", "expert"]) {
  for (const players of [2, 4]) {
    const agent = await loadAgent(inCheckout(`checkpoints/${level}-${players}p.safetensors`));
    const views = answered.map(({ view }) => view).filter((view) => view.num_players === players);
    const times = Array.from({ length: ROUNDS }, () => {
      const began = milliseconds();
      views.forEach(agent.act);
      return (milliseconds() - began) / views.length;
    });
    const median = times.toSorted((a, b) => a - b)[ROUNDS >> 1];
    console.log(`${level}, ${players} players: ${median.toFixed(2)} ms a move; ${times[0].toFixed(2)} at first`);
  }
}
