// The page's own addresses. They stand after the #, so that a reload comes back to the same screen.

export const LOBBY_LINK = "#/";
export const matchLink = (id) => `#/match/${id}`;
export const reviewLink = (id, hand) => `${matchLink(id)}/review/${hand}`;

/** The match and the hand under review that a link names. Either may be undefined. */
export function parseLink(link) {
  const [, id, hand] = link.match(/^#\/match\/(\w+)(?:\/review\/(\d+))?$/) ?? [];
  return { id, hand: hand && Number(hand) };
}
