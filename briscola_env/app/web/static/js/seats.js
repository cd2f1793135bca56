// Where each seat is on the screen, and who has it. The server turns the table so that the person is
// seat 0, at the bottom, and play runs anticlockwise from there.

export const PERSON = 0;

const PLACES = { 2: ["bottom", "top"], 4: ["bottom", "right", "top", "left"], 5: ["bottom", "arc", "arc", "arc", "arc"] };
const ROLES = { 2: ["you", "opponent"], 4: ["you", "right", "partner", "left"], 5: ["you", "right", "topRight", "topLeft", "left"] };

export const placeOf = (seat, scene) => PLACES[scene.hands.length][seat];

export const roleOf = (seat, scene) => ROLES[scene.hands.length][seat];

export const isOpponent = (seat) => !["you", "partner"].includes(ROLES[4][seat]);

/** A role such as "you" or "partner", or `{name}` among friends, who each sit elsewhere. The words take either. */
export function whoIs(seat, match) {
  if (seat === PERSON || !match.names) return ROLES[match.num_players][seat];
  return { name: match.bots[seat] ? `Bot\u00a0${match.bots[seat]}` : isolated(match.names[seat]) };
}

/** Keeps a name in a right-to-left script from turning the sentence round it. */
export const isolated = (name) => `\u2068${name}\u2069`;
