// Modal dialogs. One is in the document only while it is open.
import { button } from "./controls.js";
import { el, refill } from "./dom.js";
import { words } from "./words.js";

/** `draw` gives the title and then the content, and is called again if the look changes. Resolves on closing. */
export function openDialog(kind, draw) {
  const dialog = el("dialog", { class: kind, "aria-labelledby": "dialog-title" });
  const openerId = document.activeElement.id;
  const close = () => dialog.close();
  function fill() {
    const [title, ...content] = draw(dialog);
    const cross = button(words().close, { icon: "close", kind: "quiet icon-only", onclick: close });
    refill(
      dialog,
      el("div", { class: "dialog-head" }, el("h2", { id: "dialog-title" }, title), cross),
      el("div", { class: "dialog-body" }, content),
    );
  }
  fill();
  addEventListener("redraw", fill);
  addEventListener("hashchange", close);
  dialog.addEventListener("click", ({ target, detail }) => target === dialog && detail === 1 && close());
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      removeEventListener("redraw", fill);
      removeEventListener("hashchange", close);
      dialog.remove();
      document.getElementById(openerId)?.focus(); // the button may have been drawn anew meanwhile
      resolve(dialog.returnValue);
    });
  });
}

export async function confirmed(question, yes) {
  const answer = await openDialog("question", (dialog) => [
    question,
    button(words().cancel, { onclick: () => dialog.close() }),
    button(yes, { kind: "primary", onclick: () => dialog.close("yes") }),
  ]);
  return answer === "yes";
}
