// The server's routes. The rules, the cards and the agents all live there, but on a site, which answers for itself.

// Relative, since a proxy may serve the page under a path.
const MATCHES = "api/table/v1/matches";
const TABLES = "api/table/v1/tables";
const SLOW_AFTER = 3000;
const GIVE_UP_AFTER = 20_000;

/** `status` is 0 when the server could not be reached. `code` names the cause, where the server gives one. */
export class ApiError extends Error {
  constructor(status, { detail, code, hasTimedOut } = {}) {
    super(detail);
    Object.assign(this, { status, code, hasTimedOut });
  }
}

let site = null;

/** With no server, these `routes` of app/site/ answer in its place. */
export const answerWith = (routes) => (site = routes);
export const hasServer = () => !site;

export const listMatches = () => read(MATCHES);
export const beginMatch = (options) => request("POST", MATCHES, options);
export const fetchMatch = (id) => read(`${MATCHES}/${id}`);
export const deleteMatch = (id) => request("DELETE", `${MATCHES}/${id}`);
export const recordLink = (id) => site?.recordLink(id) ?? { href: `${MATCHES}/${id}/record`, download: true };

// These take a search for every move, and their screens say that they are at work.
export const fetchReview = (id, hand) => send("GET", `${MATCHES}/${id}/reviews/${hand}`);
export const fetchGivenAway = (id, hand) => send("GET", `${MATCHES}/${id}/reviews/${hand}/given-away`);

/** The revision makes sure that an action applies to the table that the person saw, and only once. */
export const act = ({ id, revision }, action, move) => request("POST", `${MATCHES}/${id}`, { revision, action, move });

export const openTable = (options) => request("POST", TABLES, options);
export const fetchTable = (id) => request("GET", `${TABLES}/${id}`);
export const fetchInvitation = (id) => request("GET", `${TABLES}/${id}/invitation`);
export const actAtTable = (id, action, fields) => request("POST", `${TABLES}/${id}`, { action, ...fields });
export const sayPresent = (id) => request("POST", `${TABLES}/${id}/presence`, {});
export const sayReviewing = (id) => request("POST", `${TABLES}/${id}/presence`, { reviewing: true });
export const eventsUrl = (id) => `${TABLES}/${id}/events`;

/** Tell the page that the server has gone quiet about `subject`, or is heard again. */
export const markStalled = (subject, isStalled) =>
  dispatchEvent(new CustomEvent("stall", { detail: { subject, isStalled } }));

const lastRead = new Map();
let isFromMemory = false;

/** Run `draw` with the last answers to what it reads at its start, so that a new look needs no server. */
export function fromMemory(draw) {
  isFromMemory = true;
  draw();
  isFromMemory = false;
}

async function read(url) {
  if (!(isFromMemory && lastRead.has(url))) {
    lastRead.delete(url);
    lastRead.set(url, await request("GET", url));
  }
  return lastRead.get(url);
}

let unanswered = 0;

async function request(method, url, body) {
  const timer = setTimeout(() => markStalled(request, true), SLOW_AFTER);
  unanswered += 1;
  try {
    return await send(method, url, body, AbortSignal.timeout(GIVE_UP_AFTER));
  } finally {
    clearTimeout(timer);
    unanswered -= 1;
    // A failure is often followed at once by another request, and the sign must not blink between the two.
    setTimeout(() => unanswered || markStalled(request, false));
  }
}

async function send(method, url, body, signal) {
  if (site) return site.answer(method, url, body);
  let response, answer;
  try {
    const headers = body && { "Content-Type": "application/json" };
    response = await fetch(url, { method, headers, body: JSON.stringify(body), signal });
    const text = await response.text();
    answer = text && JSON.parse(text);
  } catch {
    throw new ApiError(0, { hasTimedOut: signal?.aborted });
  }
  if (!response.ok) throw new ApiError(response.status, answer);
  return answer;
}
