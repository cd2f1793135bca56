// The score of `analyse`'s moves against `act`'s, with Expert's network. Each deal is played from both sides.
//
//   node benchmarks/js_analysis.mjs [DEALS]

import { Game, loadAgent } from "../js/briscola.js";

const deals = Number(process.argv[2] ?? 150);
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

function score(agent, seed, side) {
  const game = new Game({ numPlayers: agent.numPlayers, seed });
  while (!game.over) {
    const choose = game.turn % 2 === side ? agent.analyse : agent.act;
    game.play(choose(game.view(game.turn)).move);
  }
  return 50 + 50 * game.returns[side];
}

for (const players of [2, 4]) {
  const agent = await loadAgent(new URL(`../checkpoints/expert-v2-${players}p.safetensors`, import.meta.url));
  const scores = Array.from({ length: deals }, (_, seed) => mean([0, 1].map((side) => score(agent, seed, side))));
  const average = mean(scores);
  const margin = 1.96 * Math.sqrt(mean(scores.map((value) => (value - average) ** 2)) / (deals - 1));
  console.log(`${players} players: ${average.toFixed(1)} ±${margin.toFixed(1)} over ${2 * deals} hands`);
}
