// What the coach's screen shows of a classic hand: the graph, the costly moves with their reasons, and the swings.
import { coachWords } from "./coach-words.js";
import { el } from "./dom.js";
import { chanceGraph } from "./graph.js";
import { headline, news } from "./narration.js";
import { reasonText } from "./reasons.js";
import { outcomeOf } from "./result.js";
import { PERSON } from "./seats.js";
import { expertWould, percent, swappedRank, theCard, words } from "./words.js";

export { momentsPanel as moments } from "./moments.js";

/** Its elements, and a function that moves its cursor to a scene. */
export function overview(review, match, onPick) {
  if (!review.verdicts.length) return [null];
  const [graph, moveCursor] = chanceGraph(review, onPick);
  return [[el("h3", {}, coachWords().review.graph), graph], moveCursor];
}

/** The replay's title and detail for a scene, and what more its felt shows. */
export function comment(review, match, place) {
  const text = coachWords().review;
  const scene = review.scenes[place.scene];
  const verdict = review.verdicts.find((candidate) => candidate.scene === place.scene);
  // One scene may show both a draw and the move that follows it. The move speaks unless the swing was picked.
  const swing = place.swing ?? (!verdict && review.swings?.find((candidate) => candidate.scene === place.scene));
  let [title, detail] = [headline(scene, true, match) || summary(review), news(scene, match)];
  if (swing && swing.cause !== "you") [title, detail] = swingComment(swing, match);
  else if (verdict) [title, detail] = moveComment(verdict);
  else if (scene.turn === PERSON) title = text.standsIn;
  return [title, detail || text.points(scene.points), { advice: verdict }];
}

export function summary({ scenes }) {
  const { points } = scenes.at(-1);
  return `${coachWords().outcomes[outcomeOf(points)]} ${points.join("–")}`;
}

function moveComment({ played, best, chances, cost, reason }) {
  const text = coachWords().review;
  const title = swappedRank(played) ? text.swapped(swappedRank(played)) : words().says.plays("you", theCard(played));
  if (played === best) return [title, Object.keys(chances).length > 1 ? text.agrees : ""];
  if (!cost) return [title, text.close(expertWould(best))];
  const numbers = text.better(expertWould(best), percent(chances[best]), percent(chances[played]));
  return [title, `${numbers} ${reasonText(reason)}`];
}

const swingComment = ({ event, before, after }, match) => [
  reasonText(event, match),
  coachWords().review.swing(percent(before), percent(after)),
];
