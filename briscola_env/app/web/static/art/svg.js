// Markup builders. Nothing here uses ids or styles, so any number of cards can share a page under a strict CSP.
import { INK } from "./palette.js";

/** Shapes within this group get the engraver's outline unless they say otherwise. */
const inked = (...parts) =>
  `<g stroke="${INK}" stroke-width="1.4" stroke-linejoin="round" stroke-linecap="round">${parts.join("")}</g>`;

export const shape = (d, fill) => `<path d="${d}" fill="${fill}"/>`;

/** A patch of colour with no outline. */
export const tint = (d, fill, opacity = 1) => `<path d="${d}" fill="${fill}" stroke="none" opacity="${opacity}"/>`;

export const line = (d, colour = INK, width = 1) =>
  `<path d="${d}" fill="none" stroke="${colour}" stroke-width="${width}"/>`;

/** A thick outlined stroke, for belts, trims and straps. */
export const band = (d, colour, width) => line(d, INK, width + 2.4) + line(d, colour, width);

/** Evenly spaced dots along a path; relies on the round caps of `inked`. */
export const beads = (d, colour, size, gap) =>
  `<path d="${d}" fill="none" stroke="${colour}" stroke-width="${size}" stroke-dasharray="0 ${gap}"/>`;

export const disc = (x, y, r, fill) => `<circle cx="${x}" cy="${y}" r="${r}" fill="${fill}"/>`;

export const dot = (x, y, r, fill) => `<circle cx="${x}" cy="${y}" r="${r}" fill="${fill}" stroke="none"/>`;

export const transformed = (transform, ...parts) => `<g transform="${transform}">${parts.join("")}</g>`;

export const placed = (art, x, y, scale = 1, angle = 0) =>
  transformed(`translate(${x} ${y}) rotate(${angle}) scale(${scale})`, art);

const flipped = (art) => transformed("scale(-1 1)", art);

/** The art and its reflection in x = 0. */
export const symmetric = (...parts) => parts.join("") + flipped(parts.join(""));

/** The art and a copy turned half way round the card's centre. */
export const doubleEnded = (...parts) => parts.join("") + transformed("rotate(180 100 150)", ...parts);

/** `count` copies of the art, spread evenly round the origin. */
export const rosette = (art, count) =>
  Array.from({ length: count }, (_, i) => transformed(`rotate(${(360 * i) / count})`, art)).join("");

export const svg = (viewBox, ...parts) =>
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="${viewBox}" aria-hidden="true">${inked(...parts)}</svg>`;
