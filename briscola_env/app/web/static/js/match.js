// A match against the computer: sends the person's actions to the server, and plays back what comes of them.
import { act, beginMatch, fetchMatch } from "./api.js";
import { acceptsMark, openCardsLeft, updateCardsLeft } from "./cards-left.js";
import { gameOf } from "./games.js";
import { matchLink, tableLink } from "./links.js";
import { bindMatchKeys } from "./match-keys.js";
import { MatchView } from "./match-view.js";
import { paced, pause } from "./motion.js";
import { report } from "./notice.js";
import { requestFor } from "./options.js";
import { preferences } from "./preferences.js";

const THINKING = 420;
const READING_NEWS = 1200;
const READING_A_TRICK = { 2: 2000, 4: 2800, 5: 2800 };

export async function matchScreen(mount, id, signal) {
  let match = await fetchMatch(id);
  if (match.names) return signal.aborted || location.replace(tableLink(id));
  let hint = null;
  let isBusy = false;
  /** The answer that is being awaited or played back. */
  let playback = null;
  let trickTimer;

  const actions = {
    play: (move) => match.phase === "your_turn" && work(() => advance("play", move)),
    gather: () => match.phase === "trick_over" && actions.goOn(),
    goOn: () => ["trick_over", "hand_over"].includes(match.phase) && work(() => advance("continue")),
    undo: () => match.can_undo && work(() => advance("undo")),
    hint: () => match.phase === "your_turn" && work(async () => ({ match, hint } = await act(match, "hint"))),
    cardsLeft: () => (playback ? showCardsPlayedSoFar() : askForCardsLeft()),
    playAgain: () => work(playAgain),
  };
  const view = new MatchView(actions);

  /** Run one task at a time, and leave the table as the server has it. */
  async function work(task) {
    if (isBusy || signal.aborted) return;
    isBusy = true;
    clearTimeout(trickTimer);
    view.freeze();
    const succeeded = await task().then(() => true, recover);
    if (!signal.aborted) await view.settle(match, hint);
    [isBusy, playback] = [false, null];
    if (succeeded && !signal.aborted) gatherInTime();
  }

  /** Another tab may have moved the match on, or this one, by a request whose answer was lost. */
  async function recover(error) {
    const latest = error.hasTimedOut ? match : await fetchMatch(id).catch(() => match);
    const movedOn = latest.revision !== match.revision;
    if (!movedOn || error.code === "moved_on") report(error);
    [match, hint] = [latest, null];
    return movedOn;
  }

  async function advance(action, move) {
    if (move) view.lift(move);
    playback = act(match, action, move);
    const answer = await playback;
    [match, hint] = [answer.match, null];
    for (const scene of answer.steps) {
      await view.animateTo(match, scene);
      updateCardsLeft(playedSoFar(answer));
      await pause(gameOf(match).isWorthReading(scene) ? READING_NEWS : THINKING);
    }
    updateCardsLeft(answer.played);
  }

  async function askForCardsLeft() {
    if (match.count || !(await acceptsMark(match))) return;
    async function look() {
      const answer = await act(match, "cards_left");
      if (!signal.aborted) openCardsLeft(answer.cards_left.played);
      return answer.match;
    }
    if (isBusy) look().catch(report); // a hint is on its way, and need not be waited for
    else work(async () => (match = await look()));
  }

  async function showCardsPlayedSoFar() {
    const answer = await playback.catch(() => null);
    if (answer && !signal.aborted) openCardsLeft(playedSoFar(answer));
  }

  /** The server is ahead of the table on the screen, by cards of this trick that must not show yet. */
  function playedSoFar(answer) {
    const cardsOf = ({ trick }) => trick.map(({ card }) => card);
    const toCome = cardsOf(answer.match.scene).filter((card) => !cardsOf(view.scene).includes(card));
    return answer.played.filter((card) => !toCome.includes(card));
  }

  async function playAgain() {
    const next = await beginMatch({ ...requestFor(match), opponent: match.opponent, partner: match.partner ?? match.opponent });
    location.hash = matchLink(next.id);
  }

  /** A finished trick is gathered only after it has been in sight. */
  function gatherInTime() {
    clearTimeout(trickTimer);
    if (match.phase !== "trick_over" || preferences.waitForTap) return;
    const isCovered = () => document.hidden || document.querySelector("dialog");
    const wasCovered = isCovered();
    const gather = () => (wasCovered || isCovered() ? gatherInTime() : actions.gather());
    trickTimer = setTimeout(gather, paced(READING_A_TRICK[match.num_players]));
  }

  function repaint() {
    view.repaint();
    if (!isBusy) gatherInTime();
  }

  bindMatchKeys(view, actions, signal);
  signal.addEventListener("abort", () => clearTimeout(trickTimer));

  if (!mount(view.element, repaint)) return;
  view.begin(match, match.revision === 0);
  gatherInTime();
}
