// How a table of friends' states arrive: by a stream of events where that works, and else by asking.
import { ApiError, eventsUrl, fetchMatch, markStalled, sayPresent, sayReviewing } from "./api.js";

const FIRST_EVENT = 2000; // a proxy may hold a stream back until it ends
const LONGEST_SILENCE = 12_000; // the server pings every 5 seconds
const BETWEEN_ASKS = 700;
const BETWEEN_SIGNS_OF_LIFE = 2000;
const NOT_FOUND = 404;

// A browser has six connections to a server. So only its latest tab streams, and the others ask.
const streams = new BroadcastChannel("briscola-streams");

/** Call `onState` with the table now and after each change, and `onClosed` with the refusal if it shows no more. */
export function follow(id, { onState, onClosed }, signal) {
  const subject = Symbol();
  let source = null;
  let timer;
  /** Counts the ways tried, so that the answer to one that was given up starts nothing. */
  let attempt = 0;

  function hangUp() {
    source?.close();
    source = null;
    clearTimeout(timer);
    return (attempt += 1);
  }

  function askIn(milliseconds, wasCutOff = false) {
    clearTimeout(timer);
    timer = setTimeout(() => ask(wasCutOff), milliseconds);
  }

  function listen() {
    hangUp();
    streams.postMessage(id);
    source = new EventSource(eventsUrl(id));
    let wasHeard = false;
    function hear() {
      wasHeard = true;
      markStalled(subject, false);
      askIn(LONGEST_SILENCE, true);
    }
    source.addEventListener("ping", hear);
    source.addEventListener("message", ({ data }) => (hear(), onState(JSON.parse(data))));
    source.addEventListener("closed", ({ data: code }) => onClosed(new ApiError(NOT_FOUND, { code })));
    // The server ends every stream after a while, to learn who is still there. Of a refusal, only asking gets the cause.
    source.addEventListener("error", () => (wasHeard ? listen() : ask()));
    askIn(FIRST_EVENT);
  }

  /** Once a server that was cut off answers again, the stream gets another try. */
  async function ask(wasCutOff = false) {
    const own = hangUp();
    const [state, error] = await sayPresent(id).then((state) => [state], (error) => [null, error]);
    if (own !== attempt) return;
    const isClosed = error?.status === NOT_FOUND;
    markStalled(subject, Boolean(error) && !isClosed);
    if (isClosed) return onClosed(error);
    if (error) return askIn(BETWEEN_ASKS, true);
    onState(state);
    if (wasCutOff) listen();
    else askIn(BETWEEN_ASKS);
  }

  streams.addEventListener("message", () => source && ask(), { signal });
  // A phone that wakes may hold a connection that has long been dead.
  document.addEventListener("visibilitychange", () => document.hidden || listen(), { signal });
  addEventListener("online", listen, { signal });
  signal.addEventListener("abort", () => (hangUp(), markStalled(subject, false)));
  listen();
}

/** Let the friends at a match, if it has any, know that this person has only gone to a review. */
export async function attendWhileReviewing(id, signal) {
  const match = await fetchMatch(id).catch(() => null);
  while (match?.names && match.phase !== "match_over" && !signal.aborted) {
    await sayReviewing(id).catch(() => {});
    await new Promise((resolve) => setTimeout(resolve, BETWEEN_SIGNS_OF_LIFE));
  }
}
