// Buttons, icons and form fields.
import { el, svgEl } from "./dom.js";
import { preferences, remember } from "./preferences.js";
import { words } from "./words.js";

const LONGEST_NAME = 24;

const ICONS = {
  back: "M19 12H5M11 6l-6 6 6 6",
  cards: "M4 4h6v7H4zM14 4h6v7h-6zM4 14h6v7H4zM14 14h6v7h-6z",
  close: "M6 6l12 12M18 6L6 18",
  copy: "M9 9h11v11H9zM15 9V4H4v11h5",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  graph: "M4 4v16h16M8 14l4-5 3 3 5-6",
  guide: "M12 6c-2-1.5-5-2-9-1.5v14c4-.5 7 0 9 1.5 2-1.5 5-2 9-1.5v-14c-4-.5-7 0-9 1.5v14",
  hint: "M9 17v-1.5C7 14 6 12 6 9.5a6 6 0 0 1 12 0c0 2.5-1 4.5-3 6V17zM10 21h4",
  matches: "M9 6h11M9 12h11M9 18h11M4 6h1M4 12h1M4 18h1",
  next: "M9 5l7 7-7 7",
  previous: "M15 5l-7 7 7 7",
  settings: "M4 7h8M18 7h2M4 17h2M12 17h8M15 4a3 3 0 1 0 0 6 3 3 0 0 0 0-6M9 14a3 3 0 1 0 0 6 3 3 0 0 0 0-6",
  share: "M12 15V3M8 7l4-4 4 4M7 11H5v10h14V11h-2",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
  undo: "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
};

const iconElement = (name) =>
  svgEl("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svgEl("path", { d: ICONS[name] }));

/**
 * A button, or a link if it has an `href`. `kind` is its CSS classes.
 * An `inactive` one keeps the focus, which a disabled one would lose at every move.
 */
export function button(label, { icon, kind = "", inactive, onclick, ...attributes }) {
  const tag = attributes.href ? "a" : "button";
  // The second click of a double click would land on whatever has taken the first one's place.
  const press = (event) => inactive || (event.detail > 1 && !kind.includes("repeats")) || onclick();
  return el(
    tag,
    {
      class: `button ${kind}`,
      type: tag === "button" && "button",
      title: kind.includes("icon-only") && label,
      "aria-disabled": inactive && "true",
      onclick: onclick && press,
      ...attributes,
    },
    icon && iconElement(icon),
    el("span", { class: "label" }, label),
  );
}

/** A row of radio buttons, one for each of `values`. */
export function choice(name, legend, { values, labelOf, current, onchange }) {
  const option = (value) =>
    el(
      "label",
      {},
      el("input", {
        type: "radio",
        name,
        id: `${name}-${value}`,
        checked: value === current,
        onchange: () => onchange(value),
      }),
      el("span", {}, labelOf(value)),
    );
  return el("fieldset", { class: "choice" }, el("legend", {}, legend), el("div", {}, values.map(option)));
}

export const toggle = (id, [label, explanation], checked, onchange) =>
  el(
    "label",
    { class: "toggle" },
    el("span", {}, label, el("small", {}, explanation)),
    el("input", { type: "checkbox", role: "switch", id, checked, onchange: ({ target }) => onchange(target.checked) }),
  );

/** The person's name, which is remembered. `take` gives it, or asks for it and gives nothing. */
export function nameField(onEnter) {
  const text = words().friends;
  const input = el("input", {
    id: "name",
    type: "text",
    dir: "auto",
    value: preferences.name,
    autocomplete: "given-name",
    enterkeyhint: "go",
    oninput: () => (input.setCustomValidity(""), remember({ name: input.value })),
    onkeydown: ({ key, isComposing }) => key === "Enter" && !isComposing && onEnter(),
  });
  function take() {
    const name = input.value.normalize().trim();
    // The attribute maxlength would count an emoji or a rare Han character twice.
    input.setCustomValidity(name ? ([...name].length > LONGEST_NAME ? words().errors.bad_name : "") : text.typeName);
    return input.reportValidity() ? name : null;
  }
  const label = el("span", {}, text.name, " ", el("small", {}, text.nameLength(LONGEST_NAME)));
  return { element: el("label", { class: "field" }, label, input), take };
}
