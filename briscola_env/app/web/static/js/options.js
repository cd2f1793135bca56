// The options of a match, of which each size of table takes only some.

/** What the server is asked for. The lobby remembers more, for the other tables. */
export const requestFor = ({ partners_show, ...options }) => ({ ...options, partners_show: Boolean(partners_show) && options.num_players === 4 });
