// Draws the header, and the screen that the address names.
import { fromMemory, hasServer } from "./api.js";
import { button } from "./controls.js";
import { el, refill } from "./dom.js";
import { openGuide } from "./guide.js";
import { LOBBY_LINK, MATCHES_LINK, parseLink } from "./links.js";
import { attendWhileReviewing } from "./live.js";
import { lobbyScreen, matchesScreen } from "./lobby.js";
import { matchScreen } from "./match.js";
import { describe } from "./notice.js";
import { preferences } from "./preferences.js";
import { reviewScreen } from "./review.js";
import { openSettings } from "./settings.js";
import { tableScreen } from "./table.js";
import { words } from "./words.js";

const BETWEEN_TRIES = 2000;
const ICON = new URL("../icon.svg", import.meta.url);

const header = document.querySelector("header");
const main = document.querySelector("main");
let screenLife = new AbortController();
/** A screen with a match in play changes its look itself, since drawing it anew would lose what is under way. */
let repaint = null;

function drawHeader() {
  document.documentElement.lang = preferences.language;
  const item = (id, label, action) => button(label, { id, icon: id, kind: "quiet", ...action });
  refill(
    header,
    el("h1", {}, el("a", { href: LOBBY_LINK }, el("img", { src: ICON, alt: "" }), "Briscola")),
    el(
      "nav",
      {},
      item("matches", words().matches, { href: MATCHES_LINK }),
      item("guide", words().guide.title, { onclick: openGuide }),
      item("settings", words().settings.title, { onclick: openSettings }),
    ),
  );
}

async function draw() {
  screenLife.abort();
  screenLife = new AbortController();
  repaint = null;
  const { signal } = screenLife;
  /** False if the person has gone elsewhere while the screen was loading. */
  function mount(screen, onRestyle = null) {
    if (signal.aborted) return false;
    refill(main, screen);
    repaint = onRestyle;
    return true;
  }

  drawHeader();
  const { id, hand, table } = parseLink(location.hash);
  if (hand) attendWhileReviewing(id, signal);
  try {
    if (hand) await reviewScreen(mount, id, hand, signal);
    else if (id) await matchScreen(mount, id, signal);
    else if (table && hasServer()) await tableScreen(mount, table, signal);
    else if (location.hash === MATCHES_LINK) await matchesScreen(mount, signal);
    else await lobbyScreen(mount, signal);
  } catch (error) {
    const retry = button(words().retry, { kind: "primary", onclick: draw });
    const leave = button(words().matches, { href: MATCHES_LINK });
    mount(el("div", { class: "message", role: "alert" }, el("p", {}, describe(error)), retry, (id || table) && leave));
    // A friend who reloads while the server is down is brought back without a tap.
    if (table && error.status === 0) setTimeout(() => signal.aborted || draw(), BETWEEN_TRIES);
  }
}

function restyle() {
  if (!repaint) return fromMemory(draw);
  drawHeader();
  repaint();
}

addEventListener("hashchange", () => draw().then(() => main.scrollTo(0, 0)));
addEventListener("redraw", draw);
addEventListener("restyle", restyle);
draw();
