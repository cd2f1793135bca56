// The connection over which a table of friends sends its states. It mends itself.
import { eventsUrl, fetchTable, markStalled } from "./api.js";
import { report } from "./notice.js";

const LONGEST_SILENCE = 12_000; // the server pings every 5 seconds
const BETWEEN_TRIES = 1000;
const UNNOTICED = 1500;
const NOT_FOUND = 404;
const TOO_MANY = 429;

/** Call `onState` with the table now and after each change, and `onClosed` if it shows no more. */
export function follow(id, { onState, onClosed }, signal) {
  const subject = Symbol();
  let source, watchdog, stallTimer;

  function connect() {
    source?.close();
    if (signal.aborted) return;
    const opened = (source = new EventSource(eventsUrl(id)));
    let wasHeard = false;
    function hear() {
      wasHeard = true;
      settle();
      reconnectIn(LONGEST_SILENCE);
    }
    opened.addEventListener("ping", hear);
    opened.addEventListener("message", ({ data }) => (hear(), onState(JSON.parse(data))));
    opened.addEventListener("closed", close);
    // The server ends every connection after a while, to learn who is still there.
    opened.addEventListener("error", () => (wasHeard ? connect() : retry(opened)));
    stallTimer ??= setTimeout(() => markStalled(subject, true), UNNOTICED);
    reconnectIn(LONGEST_SILENCE);
  }

  /** An EventSource keeps the cause of a refusal to itself, so a plain request asks for it. */
  function retry(failed) {
    const wasRefused = failed.readyState === EventSource.CLOSED;
    failed.close();
    reconnectIn(BETWEEN_TRIES);
    if (!wasRefused) return;
    fetchTable(id).catch((error) => {
      if (error.status === NOT_FOUND) close();
      if (error.status === TOO_MANY) report(error);
    });
  }

  function reconnectIn(milliseconds) {
    clearTimeout(watchdog);
    watchdog = setTimeout(connect, milliseconds);
  }

  function settle() {
    clearTimeout(stallTimer);
    stallTimer = undefined;
    markStalled(subject, false);
  }

  function stop() {
    source.close();
    clearTimeout(watchdog);
    settle();
  }

  function close() {
    stop();
    if (!signal.aborted) onClosed();
  }

  // A phone that wakes may hold a connection that has long been dead.
  document.addEventListener("visibilitychange", () => document.hidden || connect(), { signal });
  addEventListener("online", connect, { signal });
  connect();
  signal.addEventListener("abort", stop);
}
