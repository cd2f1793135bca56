// The browser's tab says when it is the person's turn, for someone who is looking at another.
import { words } from "./words.js";

const TITLE = document.title;
const icon = /** @type {HTMLLinkElement} */ (document.querySelector("link[rel=icon]"));
const PLAIN_ICON = icon.href;
const TURN_ICON = `data:image/svg+xml,${encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><circle cx="8" cy="8" r="8" fill="#d62839"/><path d="M8 3.5v5.5M8 12.5v0" stroke="#fff" stroke-width="2.4" stroke-linecap="round"/></svg>',
)}`;

let isOnTurn = false;

/** @param {boolean} isTheirs */
export function markTurn(isTheirs) {
  if (isTheirs === isOnTurn) return;
  isOnTurn = isTheirs;
  icon.href = isOnTurn ? TURN_ICON : PLAIN_ICON;
  writeTitle();
}

function writeTitle() {
  document.title = isOnTurn ? `${words().says.yourTurn} · ${TITLE}` : TITLE;
}

addEventListener("restyle", writeTitle);
