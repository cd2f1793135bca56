// What the page says only on a site, which has no server.
export default {
  welcome: "Play against the computer, with hints and a review of each hand.",
  guide: {
    title: "About this table",
    text: [
      "It all runs in your browser, which also keeps your matches. After one visit it works offline, and you can add it to your home screen.",
      "Expert plays here without its search, so it is a little weaker. The search, the coach’s explanations and playing with friends need a Briscola server.",
    ],
  },
  stalled: "Getting the computer ready…",
  unsaved: "This browser cannot save your match.",
  errors: {
    no_level: "The computer’s player could not be fetched. Check the connection, or reload the page.",
    newer: "A newer version of the game saved this match. Close the game’s tabs, and open it again.",
  },
};
