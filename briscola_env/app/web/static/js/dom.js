// Building elements. Text is always set as text, never parsed as markup.

const SVG = "http://www.w3.org/2000/svg";

/** An element. `on...` attributes are listeners, and false or null attributes and children are left out. */
export const el = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);

export const svgEl = (tag, attributes, ...children) => filled(document.createElementNS(SVG, tag), attributes, children);

/** A class attribute from the names whose value is true. */
export const classes = (base, flags) => [base, ...Object.keys(flags).filter((name) => flags[name])].join(" ");

/** Replace a container's children, and give the focus back to the element that has the same id. */
export function refill(container, ...children) {
  const focused = container.contains(document.activeElement) ? document.activeElement : null;
  container.replaceChildren(...present(children));
  if (focused && !focused.isConnected) {
    (document.getElementById(focused.id) ?? container.closest("[tabindex]"))?.focus({ preventScroll: true });
  }
}

/** Call `handlers[key]` on a plain key press, until `signal` aborts. A dialog or a form field keeps its keys. */
export function onKeys(handlers, signal) {
  function handle(event) {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const pressesControl = (key === "Enter" || key === " ") && event.target.matches("a, button:not([aria-disabled])");
    const isTaken = pressesControl || event.target.closest("input") || document.querySelector("dialog");
    if (isTaken || event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(handlers, key)) return;
    event.preventDefault();
    handlers[key](event);
  }
  document.addEventListener("keydown", handle, { signal });
}

const isAbsent = (value) => value === false || value === null || value === undefined;

const present = (children) => children.flat(Infinity).filter((child) => !isAbsent(child));

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (isAbsent(value)) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") Object.entries(value).forEach((entry) => element.style.setProperty(...entry));
    else element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}
