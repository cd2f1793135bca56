// It runs before the page's own script, and puts the browser behind api.js in the server's place.
import { answerWith } from "../../web/static/js/api.js";
import { words } from "../../web/static/js/words.js";
import { Players, inWorker } from "./players.js";
import { Routes } from "./routes.js";
import { Store } from "./store.js";
import { keepOffline } from "./updates.js";

/** The first hand comes first. Only then is the rest of the site fetched, which is ten times as much. */
const HEAD_START = 3000;
/** A reload costs nothing at these: the lobby, the list of matches, and a hand's count. */
const AT_REST = ".lobby, .matches, .match[aria-busy=false]:is([data-phase=hand_over], [data-phase=match_over])";

/** What `briscola site` wrote into the page. @type {{ version: string, levels: import("./players.js").Levels }} */
const { version, levels } = JSON.parse(document.getElementById("site")?.textContent ?? "");

const unsaved = Object.assign(document.createElement("p"), { id: "unsaved", role: "status" });
document.querySelector("header")?.after(unsaved);

function sayIfUnsaved() {
  const text = store.isSaved ? "" : words().site.unsaved;
  if (unsaved.textContent !== text) unsaved.textContent = text;
}

const store = new Store(sayIfUnsaved);
const players = new Players(levels, inWorker);
const routes = new Routes(store, players);
answerWith(routes);
addEventListener("restyle", sayIfUnsaved);

const mayReload = () =>
  store.isSaved && routes.unanswered === 0 && !document.querySelector("dialog") && Boolean(document.querySelector(AT_REST));

// If this fails, Deal tries again and says so.
const firstLevel = players.load("standard", 2).catch(() => {});
firstLevel.then(() => setTimeout(() => keepOffline(version, mayReload), HEAD_START));
