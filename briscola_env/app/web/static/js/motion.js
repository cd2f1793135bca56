// Timing, and cards flying across the table.
import { preferences } from "./preferences.js";

const PACE = { slow: 1.5, normal: 1, fast: 0.5 };
const FLIGHT = 340;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export const paced = (milliseconds) => milliseconds * PACE[preferences.pace] * preferences.pauses;

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, paced(milliseconds)));

/** Where an element is, and how large and how turned. */
export function poseOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  const { rotate } = getComputedStyle(element);
  return { x: x + width / 2, y: y + height / 2, width: element.offsetWidth, rotate };
}

/** Bring an element to its place from `pose`. One that is `delay`ed stays unseen until it sets off. */
export function flyFrom(element, pose, delay = 0) {
  const start = { ...keyframeAt(element, pose), offset: 0 };
  if (delay) animate(element, { opacity: [0, 0] }, { duration: paced(delay) });
  return animate(element, [start], { delay: paced(delay), easing: "cubic-bezier(.2, .8, .3, 1)" });
}

/** Send an element to `pose`, where it fades and stays unseen. */
export const flyAway = (element, pose) =>
  animate(element, [{ opacity: 1, offset: 0.7 }, { ...keyframeAt(element, pose), opacity: 0 }], {
    easing: "cubic-bezier(.5, 0, .6, 1)",
    fill: "forwards",
  });

function keyframeAt(element, pose) {
  const own = poseOf(element);
  return { translate: `${pose.x - own.x}px ${pose.y - own.y}px`, scale: pose.width / own.width, rotate: pose.rotate };
}

async function animate(element, keyframes, options) {
  if (reducedMotion.matches || document.hidden || !element.isConnected) return;
  await Promise.allSettled([element.animate(keyframes, { duration: paced(FLIGHT), ...options }).finished]);
}
