// What the coach's screen shows of a hand of Chiamata: the costly moves in figures, and Expert's guess at the partner.
import { coachWords } from "../coach-words.js";
import { el } from "../dom.js";
import { item, moveOptions, noMistake, when } from "../moments.js";
import { headline } from "../narration.js";
import { gamePoints, seatName } from "../words.js";
import { handOutcome } from "./count.js";
import { news } from "./narration.js";
import { deedOf, expertWould, text, told } from "./words.js";

export function summary({ scenes, result }) {
  const [outcome, points] = handOutcome([result]);
  return scenes.at(-1).called ? `${coachWords().outcomes[outcome]} ${points}` : text().thrownIn;
}

/** The replay's title and detail for a scene, and what more its felt shows. */
export function comment(review, match, place) {
  const scene = review.scenes[place.scene];
  const verdict = review.verdicts.find((candidate) => candidate.scene === place.scene);
  const guess = scene.partner === null && review.guesses?.findLast((candidate) => candidate.scene <= place.scene);
  const extras = { advice: verdict, guess: guess || null, isReplay: true };
  if (review.stood_in?.includes(place.scene)) return [coachWords().review.standsIn, news(scene, match), extras];
  if (!verdict) return [headline(scene, true, match) || summary(review), news(scene, match), extras];
  const { played, best, values, cost } = verdict;
  const figures = [best, played].map((move) => gamePoints(values[move]));
  const judged = played === best ? coachWords().review.agrees : cost ? text().review.better(expertWould(best), ...figures) : coachWords().review.close(expertWould(best));
  return [told("you", played), judged, extras];
}

export function overview({ scenes, guesses }, match, onPick) {
  const { called, caller } = scenes.at(-1);
  if (!called || !guesses) return [null];
  const holder = scenes[0].hands.findIndex((hand) => hand.includes(called));
  if (!guesses.length) return [el("p", { class: "balance" }, text().review.youHeldIt)];
  const cell = (seat) => ({ chances, scene }) => el("td", { style: { "--chance": chances[seat] }, onclick: () => onPick(scene) }, Math.round(100 * chances[seat]));
  const name = (seat) => [el("div", {}, seat === holder && "★ ", seatName(seat, match)), seat === caller && el("span", { class: "role" }, text().roles.caller)];
  const row = (seat) => el("tr", { class: seat === holder && "holder" }, el("th", { scope: "row" }, name(seat)), guesses.map(cell(seat)));
  const table = el(
    "table",
    { class: "guesses", style: { "--tricks": guesses.length } },
    el("thead", {}, el("tr", {}, el("th", { scope: "row" }, coachWords().review.trick("")), guesses.map(({ trick }) => el("th", { scope: "col" }, trick)))),
    el("tbody", {}, [1, 2, 3, 4].map(row)),
  );
  return [[el("h3", {}, text().review.guesses), table, el("p", { class: "muted" }, text().review.guessesKey)]];
}

/** "Bid the four", or nothing for a card. */
function inWords(move) {
  const [kind, object] = deedOf(move);
  return coachWords().review.deeds[kind]?.(object);
}

export function moments({ mistakes, result }, match, place, onPick) {
  const mistake = (verdict) =>
    item(
      [verdict.trick ? when(verdict.trick) : el("span", { class: "when" }, text().auction), moveOptions(verdict, inWords)],
      () => onPick(verdict.scene),
    );
  return el(
    "section",
    { class: "moments panel" },
    el("h3", {}, `${coachWords().review.mistakes} (${mistakes.length})`),
    mistakes.length ? el("ol", { class: "mistakes" }, mistakes.map(mistake)) : el("p", {}, noMistake(result > 0)),
    el("p", { class: "muted" }, text().review.fairness),
  );
}
