// The keys of the match screen.
import { onKeys } from "./dom.js";

export function bindMatchKeys(view, actions, signal) {
  function play(move) {
    view.element.focus(); // so that Enter goes on, whichever button was last pressed
    if (move) actions.play(move);
  }

  // An Enter that was meant for the last trick must not sweep away the count.
  const goOn = () => view.countIsNew || actions.goOn();
  const once = (action) => (event) => event.repeat || action?.();
  onKeys(
    {
      ...Object.fromEntries([..."12345678"].map((key, place) => [key, once(() => play(view.ownCards[place]))])),
      p: once(() => play(view.bids[0])),
      b: once(() => play(view.bids[1])),
      Enter: once(goOn),
      " ": once(goOn),
      u: once(actions.undo),
      h: once(actions.hint),
      c: once(actions.cardsLeft),
      ArrowLeft: () => view.focusCard(-1),
      ArrowRight: () => view.focusCard(1),
    },
    signal,
  );
}
