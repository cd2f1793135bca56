// The server's routes. The rules, the cards and the agents all live there.

const MATCHES = "/api/table/v1/matches";

/** `status` is 0 when the server could not be reached. */
export class ApiError extends Error {
  constructor(status, detail) {
    super(detail);
    this.status = status;
  }
}

export const listMatches = () => request("GET", MATCHES);
export const beginMatch = (options) => request("POST", MATCHES, options);
export const fetchMatch = (id) => request("GET", `${MATCHES}/${id}`);
export const deleteMatch = (id) => request("DELETE", `${MATCHES}/${id}`);
export const fetchReview = (id, hand) => request("GET", `${MATCHES}/${id}/reviews/${hand}`);
export const recordUrl = (id) => `${MATCHES}/${id}/record`;

/** The revision makes sure that an action applies to the table that the person saw, and only once. */
export const act = ({ id, revision }, action, move) => request("POST", `${MATCHES}/${id}`, { revision, action, move });

async function request(method, url, body) {
  let response, answer;
  try {
    const headers = body && { "Content-Type": "application/json" };
    response = await fetch(url, { method, headers, body: JSON.stringify(body) });
    const text = await response.text();
    answer = text && JSON.parse(text);
  } catch {
    throw new ApiError(0, "no answer");
  }
  if (!response.ok) throw new ApiError(response.status, answer.detail);
  return answer;
}
