// The server's routes. The rules, the cards and the agents all live there.

const MATCHES = "/api/table/v1/matches";
const TABLES = "/api/table/v1/tables";
const SLOW_AFTER = 3000;
const GIVE_UP_AFTER = 20_000;

/** `status` is 0 when the server could not be reached. `code` names the cause, where the server gives one. */
export class ApiError extends Error {
  constructor(status, { detail, code } = {}) {
    super(detail);
    Object.assign(this, { status, code });
  }
}

export const listMatches = () => request("GET", MATCHES);
export const beginMatch = (options) => request("POST", MATCHES, options);
export const fetchMatch = (id) => request("GET", `${MATCHES}/${id}`);
export const deleteMatch = (id) => request("DELETE", `${MATCHES}/${id}`);
export const recordUrl = (id) => `${MATCHES}/${id}/record`;

// These take a search for every move, and their screens say that they are at work.
export const fetchReview = (id, hand) => send("GET", `${MATCHES}/${id}/reviews/${hand}`);
export const fetchGivenAway = (id, hand) => send("GET", `${MATCHES}/${id}/reviews/${hand}/given-away`);

/** The revision makes sure that an action applies to the table that the person saw, and only once. */
export const act = ({ id, revision }, action, move) => request("POST", `${MATCHES}/${id}`, { revision, action, move });

export const openTable = (options) => request("POST", TABLES, options);
export const fetchTable = (id) => request("GET", `${TABLES}/${id}`);
export const fetchInvitation = (id) => request("GET", `${TABLES}/${id}/invitation`);
export const actAtTable = (id, action, fields) => request("POST", `${TABLES}/${id}`, { action, ...fields });
export const eventsUrl = (id) => `${TABLES}/${id}/events`;

/** Tell the page that the server has gone quiet about `subject`, or is heard again. */
export const markStalled = (subject, isStalled) =>
  dispatchEvent(new CustomEvent("stall", { detail: { subject, isStalled } }));

async function request(method, url, body) {
  const subject = Symbol();
  const timer = setTimeout(() => markStalled(subject, true), SLOW_AFTER);
  try {
    return await send(method, url, body, AbortSignal.timeout(GIVE_UP_AFTER));
  } finally {
    clearTimeout(timer);
    markStalled(subject, false);
  }
}

async function send(method, url, body, signal) {
  let response, answer;
  try {
    const headers = body && { "Content-Type": "application/json" };
    response = await fetch(url, { method, headers, body: JSON.stringify(body), signal });
    const text = await response.text();
    answer = text && JSON.parse(text);
  } catch {
    throw new ApiError(0);
  }
  if (!response.ok) throw new ApiError(response.status, answer);
  return answer;
}
