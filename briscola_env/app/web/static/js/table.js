// A table of friends: the waiting room, and then the match, as the server's states come in.
import { actAtTable, fetchMatch, fetchTable } from "./api.js";
import { acceptsMark, openCardsLeft, updateCardsLeft } from "./cards-left.js";
import { button } from "./controls.js";
import { el } from "./dom.js";
import { LOBBY_LINK, matchLink, tableLink } from "./links.js";
import { follow } from "./live.js";
import { bindMatchKeys } from "./match-keys.js";
import { MatchView } from "./match-view.js";
import { describe, dismissNotice, notify, report, wordsFor } from "./notice.js";
import { pressEnded } from "./press.js";
import { PERSON } from "./seats.js";
import { markTurn } from "./tab.js";
import { WaitingRoom } from "./waiting-room.js";
import { words } from "./words.js";

const NOT_FOUND = 404;
const MOST_STATES_BEHIND = 3;

export async function tableScreen(mount, id, signal) {
  let latest, view, waitingRoom;
  /** The states that have come and are not shown yet. */
  const queue = [];
  let isShowing = false;
  const following = new AbortController();
  /** The actions that await their answer, each with the revision at which it was sent. */
  const unanswered = new Set();
  /** By id, the rematches that went on without the person: "dealt" or "closed". */
  const missedRematches = new Map();
  const keyOf = (action) => `${action} ${latest.revision}`;

  const actions = {
    play,
    goOn: () => latest.phase === "hand_over" && send("continue", { revision: latest.revision }),
    cardsLeft,
    handOver: (seat) => send("hand_over", { seat }),
    playAgain,
  };

  /** A double click is one request, but a slow answer holds up no later move. Gives nothing if it is refused. */
  async function send(action, fields) {
    const key = keyOf(action);
    if (unanswered.has(key)) return null;
    unanswered.add(key);
    dismissNotice();
    const { revision } = latest;
    try {
      const answer = await actAtTable(id, action, fields);
      if (signal.aborted) return null;
      if (!answer.match.names) location.replace(matchLink(id));
      // Otherwise the events are as new or newer, if they are coming at all.
      else if (answer.match.revision > latest.revision) receive(answer.match);
      return answer;
    } catch (error) {
      const wasOnlyTheAnswerLost = error.status === 0 && latest.revision > revision;
      if (error.status === NOT_FOUND) await onClosed(error);
      else if (!wasOnlyTheAnswerLost) report(error);
      return null;
    } finally {
      unanswered.delete(key);
    }
  }

  async function play(move) {
    if (unanswered.has(keyOf("play")) || latest.count) return;
    if (latest.phase !== "your_turn") return notify(wordsFor("not_your_turn"));
    view.lift(move);
    if (!(await send("play", { revision: latest.revision, move }))) enqueue(latest);
  }

  async function cardsLeft() {
    if (!latest.cards_left || latest.count || !(await acceptsMark(latest))) return;
    const answer = await send("cards_left");
    if (answer && !signal.aborted) openCardsLeft(answer.cards_left.played);
  }

  /** The first to ask opens the new table, and each takes their old seat at it. */
  async function playAgain() {
    const isOnOffer = latest.rematch && !missedRematches.has(latest.rematch);
    const { rematch, seat, seats } = isOnOffer ? latest : ((await send("play_again"))?.match ?? {});
    if (!rematch) return;
    try {
      const table = await fetchTable(rematch);
      if (table.seat === null) await actAtTable(rematch, "sit", { seat, name: seats[PERSON].name });
    } catch (error) {
      if (error.status !== NOT_FOUND) {
        report(error);
      } else if (!(await isOwnMatchAlone(rematch, error))) {
        missedRematches.set(rematch, error.code === "table_dealt" ? "dealt" : "closed");
        return enqueue(latest);
      }
    }
    location.hash = tableLink(rematch);
  }

  function receive(state) {
    if (state.phase === "waiting") waitingRoom?.hearFromServer();
    if (latest && (state.revision < latest.revision || JSON.stringify(state) === JSON.stringify(latest))) return;
    latest = state;
    markTurn(state.phase === "your_turn");
    enqueue(state);
  }

  async function enqueue(state) {
    queue.push(state);
    queue.splice(0, queue.length - MOST_STATES_BEHIND);
    if (isShowing) return;
    isShowing = true;
    while (queue.length) {
      await pressEnded();
      if (signal.aborted || following.signal.aborted) return;
      const next = queue.shift();
      await show({ ...next, missedRematch: missedRematches.get(next.rematch) });
    }
    isShowing = false;
  }

  async function show(state) {
    if (state.phase === "waiting") {
      if (!waitingRoom) mount((waitingRoom = new WaitingRoom(id, send)).element, () => waitingRoom.repaint());
      waitingRoom.show(state);
    } else if (view) {
      await view.settle(state);
      updateCardsLeft(state.played);
    } else {
      view = new MatchView(actions);
      bindMatchKeys(view, actions, signal);
      mount(view.element, () => view.repaint());
      view.begin(state, Boolean(waitingRoom));
    }
  }

  async function onClosed(refusal) {
    following.abort();
    markTurn(false);
    // After the deal, a seat is lost only by leaving it, as in another tab.
    const hasLeft = refusal.code === "table_dealt" && Boolean(view);
    const isAlone = !hasLeft && (await isOwnMatchAlone(id, refusal));
    if (signal.aborted) return;
    if (isAlone) return location.replace(matchLink(id));
    function explain() {
      const leave = button(words().friends.ownTable, { kind: "primary", href: LOBBY_LINK });
      mount(el("div", { class: "message", role: "alert" }, el("p", {}, hasLeft ? words().friends.youLeft : describe(refusal)), leave), explain);
    }
    explain();
  }

  try {
    const first = await fetchTable(id);
    if (signal.aborted) return;
    receive(first);
  } catch (error) {
    if (error.status === NOT_FOUND) return onClosed(error);
    throw error;
  }
  follow(id, { onState: receive, onClosed }, following.signal);
  signal.addEventListener("abort", () => (following.abort(), markTurn(false)));
}

/** A host who dealt with nobody else there goes on as against the computer. */
async function isOwnMatchAlone(id, refusal) {
  const match = refusal.code === "table_dealt" && (await fetchMatch(id).catch(() => null));
  return Boolean(match) && !match.names;
}
