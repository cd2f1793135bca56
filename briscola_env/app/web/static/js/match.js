// The match screen: sends the person's actions to the server, and plays back what comes of them.
import { act, beginMatch, fetchMatch } from "./api.js";
import { openCardsLeft } from "./cards-left.js";
import { onKeys } from "./dom.js";
import { matchLink } from "./links.js";
import { MatchView } from "./match-view.js";
import { paced, pause } from "./motion.js";
import { notify, report } from "./notice.js";
import { preferences } from "./preferences.js";
import { PERSON } from "./seats.js";
import { words } from "./words.js";

const THINKING = 420;
const READING_AN_EXCHANGE = 1200;
const READING_A_TRICK = { 2: 2000, 4: 2800 };
const OUT_OF_DATE = 409;

export async function matchScreen(mount, id, signal) {
  let match = await fetchMatch(id);
  let hint = null;
  let isBusy = false;
  let trickTimer;

  const actions = {
    play: (move) => match.phase === "your_turn" && work(() => advance("play", move)),
    gather: () => match.phase === "trick_over" && actions.goOn(),
    goOn: () => ["trick_over", "hand_over"].includes(match.phase) && work(() => advance("continue")),
    undo: () => match.can_undo && work(() => advance("undo")),
    hint: () => match.phase === "your_turn" && work(async () => ({ match, hint } = await act(match, "hint"))),
    cardsLeft: () => !match.count && work(showCardsLeft),
    playAgain: () => work(playAgain),
  };
  const view = new MatchView(actions);

  /** Run one task at a time, and leave the table as the server has it. */
  async function work(task) {
    if (isBusy) return;
    isBusy = true;
    clearTimeout(trickTimer);
    view.freeze();
    const succeeded = await task().then(() => true, recover);
    isBusy = false;
    if (signal.aborted) return;
    view.show(match, hint);
    if (succeeded) gatherInTime();
  }

  /** Another tab, or a request whose answer was lost, may have moved the match on. */
  async function recover(error) {
    const latest = await fetchMatch(id).catch(() => match);
    const movedOn = latest.revision !== match.revision;
    if (!movedOn) report(error);
    else if (error.status === OUT_OF_DATE) notify(words().errors.movedOn);
    [match, hint] = [latest, null];
    return movedOn;
  }

  async function advance(action, move) {
    if (move) view.lift(move);
    const answer = await act(match, action, move);
    [match, hint] = [answer.match, null];
    for (const scene of answer.steps) {
      await view.animateTo(match, scene);
      const showsExchange = scene.exchanges.length > 0 && scene.trick.length === 0;
      await pause(showsExchange ? READING_AN_EXCHANGE : THINKING);
    }
    await view.animateTo(match, match.scene);
  }

  async function showCardsLeft() {
    const answer = await act(match, "cards_left");
    match = answer.match;
    if (!signal.aborted) openCardsLeft(answer.cards_left.played);
  }

  async function playAgain() {
    const { opponent, partner, num_players, trump_exchange, best_of } = match;
    const next = await beginMatch({ opponent, partner: partner ?? opponent, num_players, trump_exchange, best_of });
    location.hash = matchLink(next.id);
  }

  /** A finished trick is gathered only after it has been in sight. */
  function gatherInTime() {
    if (match.phase !== "trick_over" || preferences.waitForTap) return;
    const isCovered = () => document.hidden || document.querySelector("dialog");
    const wasCovered = isCovered();
    const gather = () => (wasCovered || isCovered() ? gatherInTime() : actions.gather());
    trickTimer = setTimeout(gather, paced(READING_A_TRICK[match.num_players]));
  }

  function playPlace(place) {
    const card = match.scene.hands[PERSON][place];
    view.element.focus(); // so that Enter goes on, whichever button was last pressed
    if (card) actions.play(card);
  }

  const once = (action) => (event) => event.repeat || action();
  onKeys(
    {
      1: once(() => playPlace(0)),
      2: once(() => playPlace(1)),
      3: once(() => playPlace(2)),
      Enter: once(actions.goOn),
      " ": once(actions.goOn),
      u: once(actions.undo),
      h: once(actions.hint),
      c: once(actions.cardsLeft),
      ArrowLeft: () => view.focusCard(-1),
      ArrowRight: () => view.focusCard(1),
    },
    signal,
  );
  signal.addEventListener("abort", () => clearTimeout(trickTimer));

  if (!mount(view.element)) return;
  view.show(match, hint);
  if (match.revision === 0) work(() => view.deal(match));
  else gatherInTime();
}
