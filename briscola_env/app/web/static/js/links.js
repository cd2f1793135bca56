// The page's own addresses. They stand after the #, so that a reload comes back to the same screen.

export const LOBBY_LINK = "#/";
export const MATCHES_LINK = "#/matches";
export const matchLink = (id) => `#/match/${id}`;
export const reviewLink = (id, hand) => `${matchLink(id)}/review/${hand}`;
export const tableLink = (id) => `#/table/${id}`;

/** The match, the hand under review and the table of friends that a link names. Any may be undefined. */
export function parseLink(link) {
  const [, id, hand] = link.match(/^#\/match\/(\w+)(?:\/review\/(\d+))?$/) ?? [];
  // A link from a message may have taken the sentence's full stop with it.
  const [, table] = link.toLowerCase().match(/^#\/table\/([0-9a-z]+)/) ?? [];
  return { id, hand: hand && Number(hand), table };
}
