// Each picture is a whole SVG document with no ids, styles or fonts, so a page may hold any number of them.
// It fills its container, and is hidden from screen readers: label that. Bad input throws a BriscolaError.

import type { Move } from "./briscola.js";

export type Pack = "italian" | "french" | "spanish";

export interface ArtOptions {
  /** "italian" by default. In that and in "spanish", D is coins, H cups, C batons and S swords. */
  pack?: Pack;
}

export const PACKS: readonly Pack[];

/** The face of a card, such as "AS" or 39. It is 200 by 300. */
export function cardSvg(card: Move, options?: ArtOptions): string;

/** The back, which is the same in every pack. */
export function backSvg(options?: ArtOptions): string;

/** A square sign of the suit "D", "H", "C" or "S", for a light ground. */
export function suitSvg(suit: string, options?: ArtOptions): string;
