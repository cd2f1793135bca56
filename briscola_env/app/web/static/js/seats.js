// Where each seat is on the screen. Play runs anticlockwise from the person, at the bottom.

export const PERSON = 0;

const PLACES = { 2: ["bottom", "top"], 4: ["bottom", "right", "top", "left"] };
const ROLES = { 2: ["you", "opponent"], 4: ["you", "right", "partner", "left"] };

export const placeOf = (seat, scene) => PLACES[scene.hands.length][seat];

export const roleOf = (seat, scene) => ROLES[scene.hands.length][seat];
