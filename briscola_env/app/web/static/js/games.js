// What each game shows in its own way. The screens round it are the same.
import * as chiamataCount from "./chiamata/count.js";
import * as chiamataFelt from "./chiamata/felt.js";
import * as chiamataNarration from "./chiamata/narration.js";
import * as chiamataSheet from "./chiamata/sheet.js";
import { drawFelt } from "./felt.js";
import { hintText, isWorthReading, news } from "./narration.js";
import { count, handOutcome, matchOutcome } from "./result.js";
import { scoreboard } from "./scoreboard.js";

const GAMES = {
  classic: { drawFelt, scoreboard, handNumber: (_, deal) => deal, count, handOutcome, matchOutcome, news, hintText, isWorthReading },
  chiamata: { ...chiamataFelt, ...chiamataSheet, ...chiamataCount, ...chiamataNarration },
};

export const gameOf = (match) => GAMES[match.variant];
