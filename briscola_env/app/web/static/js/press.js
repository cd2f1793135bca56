// A press is lost if its button is drawn anew between going down and coming up. So news from friends waits for it.

const LONGEST_PRESS = 5000; // its end may go to another window
const UNTIL_THE_CLICK = 100; // a finger's click comes a little after it lifts

let press = Promise.resolve();

/** Resolves once no control is being pressed. */
export const pressEnded = () => press;

/**
 * @param {Event} event
 * @param {string[]} endings
 */
function begin({ target }, endings) {
  if (!(target instanceof Element && target.closest("button, a"))) return;
  press = new Promise((resolve) => {
    const signal = AbortSignal.timeout(LONGEST_PRESS);
    signal.addEventListener("abort", () => resolve());
    for (const ending of endings) addEventListener(ending, () => setTimeout(resolve, UNTIL_THE_CLICK), { signal });
  });
}

addEventListener("pointerdown", (event) => event.button === 0 && begin(event, ["pointerup", "pointercancel"]));
addEventListener("keydown", (event) => event.key === " " && begin(event, ["keyup"]));
