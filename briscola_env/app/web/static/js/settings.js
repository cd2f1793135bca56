// How the table looks and sounds, and how fast it plays. These may change in mid-match.
import { hasServer } from "./api.js";
import { choice, toggle } from "./controls.js";
import { openDialog } from "./dialog.js";
import { el } from "./dom.js";
import { CHOICES, changeLook, preferences } from "./preferences.js";
import { LANGUAGES, words } from "./words.js";

/** `place` keeps the ids apart when the lobby and the dialog show the same field. */
const lookChoice = (place, name, labelOf) =>
  choice(`${place}-${name}`, words().settings[name], {
    values: CHOICES[name],
    labelOf,
    current: preferences[name],
    onchange: (value) => changeLook({ [name]: value }),
  });

const lookToggle = (name) =>
  toggle(name, words().settings[name], preferences[name], (value) => changeLook({ [name]: value }));

export const languageAndDeck = (place) => [
  lookChoice(place, "deck", (deck) => words().settings.decks[deck]),
  lookChoice(place, "language", (language) => LANGUAGES[language].name),
];

export const openSettings = () =>
  openDialog("settings", () => [
    words().settings.title,
    languageAndDeck("settings"),
    lookToggle("showPoints"),
    lookToggle("sounds"),
    hasServer() && el("h3", {}, words().settings.alone),
    lookChoice("settings", "pace", (pace) => words().settings.paces[pace]),
    lookToggle("waitForTap"),
    el("p", { class: "muted keys" }, words().settings.keys),
  ]);
