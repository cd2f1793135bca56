// A game with an engine of its own, in which an exported model plays one hand from every seat.
//
//   node play.js MODEL.onnx [2|4]

import { readFile } from "node:fs/promises";
import { CARDS, loadAgent } from "./agent.js";

const POINTS = { A: 11, 3: 10, K: 4, Q: 3, J: 2 };

function shuffledDeck() {
  const left = [...CARDS];
  return CARDS.map(() => left.splice(Math.floor(Math.random() * left.length), 1)[0]);
}

function beats(card, best, trump) {
  return card[1] === best[1] ? CARDS.indexOf(card) > CARDS.indexOf(best) : card[1] === trump;
}

async function playHand(agent, players) {
  const seatsFrom = (first) => Array.from({ length: players }, (_, step) => (first + step) % players);
  const stock = shuffledDeck();
  console.log(`Deck: ${stock.join(" ")}`);
  const hands = seatsFrom(0).map(() => []);
  const draw = (first) => seatsFrom(first).forEach((seat) => hands[seat].push(...stock.splice(0, 1)));
  for (let round = 0; round < 3; round++) draw(0);
  const turnedUp = stock.shift();
  stock.push(turnedUp);
  console.log(`Turned up: ${turnedUp}`);

  const known = { trump_exchange: false, dealer: players - 1, turned_up: turnedUp, moves: [] };
  const points = [0, 0];
  let leader = 0;
  while (hands[leader].length > 0) {
    const trick = [];
    for (const seat of seatsFrom(leader)) {
      const { move } = await agent({ ...known, seat, hand: hands[seat] });
      hands[seat] = hands[seat].filter((card) => card !== move);
      known.moves.push(move);
      trick.push(move);
    }
    const best = trick.reduce((best, card) => (beats(card, best, turnedUp[1]) ? card : best));
    leader = (leader + trick.indexOf(best)) % players;
    points[leader % 2] += trick.reduce((sum, card) => sum + (POINTS[card[0]] ?? 0), 0);
    console.log(`${trick.join(" ")} goes to seat ${leader}`);
    draw(leader);
  }
  console.log(`Points: ${points.join(" to ")}`);
}

const [path, players = "2"] = process.argv.slice(2);
try {
  if (!path || !["2", "4"].includes(players)) throw new Error("usage: node play.js MODEL.onnx [2|4]");
  await playHand(await loadAgent(await readFile(path)), Number(players));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
