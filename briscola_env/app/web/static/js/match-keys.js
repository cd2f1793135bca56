// The keys of the match screen.
import { onKeys } from "./dom.js";

export function bindMatchKeys(view, actions, signal) {
  function playPlace(place) {
    const card = view.ownCards[place];
    view.element.focus(); // so that Enter goes on, whichever button was last pressed
    if (card) actions.play(card);
  }

  // An Enter that was meant for the last trick must not sweep away the count.
  const goOn = () => view.countIsNew || actions.goOn();
  const once = (action) => (event) => event.repeat || action?.();
  onKeys(
    {
      1: once(() => playPlace(0)),
      2: once(() => playPlace(1)),
      3: once(() => playPlace(2)),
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
