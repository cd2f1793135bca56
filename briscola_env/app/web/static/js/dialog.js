// Modal dialogs. One is in the document only while it is open.
import { button } from "./controls.js";
import { el, refill } from "./dom.js";
import { words } from "./words.js";

/**
 * `draw(close)` gives the title and then the content, and is called again if the look changes.
 * Resolves to whatever `close` was given.
 */
export function openDialog(kind, draw) {
  const dialog = el("dialog", { class: kind, "aria-labelledby": "dialog-title" });
  const openerId = document.activeElement.id;
  const life = new AbortController();
  const { signal } = life;
  let answer;

  // A dialog has an entry in the history, so that Back closes it and nothing else. Every way out goes back.
  function close(given = false) {
    if (answer !== undefined) return;
    answer = given;
    history.back();
  }

  function fill() {
    const [title, ...content] = draw(close);
    const cross = button(words().close, { icon: "close", kind: "quiet icon-only", onclick: close });
    refill(
      dialog,
      el("div", { class: "dialog-head" }, el("h2", { id: "dialog-title" }, title), cross),
      el("div", { class: "dialog-body" }, content),
    );
  }

  fill();
  addEventListener("restyle", fill, { signal });
  dialog.addEventListener("click", ({ target, detail }) => target === dialog && detail === 1 && close());
  dialog.addEventListener("cancel", (event) => (event.preventDefault(), close()));
  dialog.addEventListener("close", () => close(), { signal }); // a browser does not always let a page cancel
  history.pushState(null, "");
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    function finish() {
      life.abort();
      dialog.close();
      dialog.remove();
      document.getElementById(openerId)?.focus(); // the button may have been drawn anew meanwhile
      resolve(answer ?? false);
    }
    addEventListener("popstate", finish, { signal });
  });
}

export const confirmed = (question, yes) =>
  openDialog("question", (close) => [
    question,
    button(words().cancel, { onclick: close }),
    button(yes, { kind: "primary", onclick: () => close(true) }),
  ]);
