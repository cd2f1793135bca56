// The options of a match, of which each size of table takes only some.
import { words } from "./words.js";

export const isChiamata = ({ num_players }) => num_players === 5;

/** What the server is asked for, from a match or from the lobby, which remembers every table's options. */
export function requestFor(options) {
  const { num_players, hands, best_of, trump_exchange, partners_show } = options;
  if (isChiamata(options)) return { variant: "chiamata", hands };
  return { num_players, best_of, trump_exchange, partners_show: partners_show && num_players === 4 };
}

export const factsOf = (match) => [
  words().tableSizes[match.num_players],
  isChiamata(match) ? words().chiamata.lengths[match.hands] : words().lengths[match.best_of],
];
