// What this browser remembers: how the table looks, the person's name, and the options of the last match.

const KEY = "briscola-preferences";

export const CHOICES = {
  language: ["en", "it", "es"],
  deck: ["italian", "french", "spanish"],
  pace: ["slow", "normal", "fast"],
  company: ["computer", "friends"],
};

// The first of the browser's languages that the page speaks.
const language = navigator.languages.map((tag) => tag.split("-")[0]).find((name) => CHOICES.language.includes(name)) ?? "en";

const OPTIONS = { best_of: 3, hands: 5, trump_exchange: false, partners_show: false };

export const DEFAULTS = {
  language,
  deck: language === "es" ? "spanish" : "italian",
  pace: "normal",
  pauses: 1, // scales every pause further. No control sets it: it is for scripts that play whole matches
  showPoints: true,
  sounds: true,
  waitForTap: false,
  match: { opponent: "standard", partner: "standard", num_players: 2, ...OPTIONS },
  company: "computer",
  name: "",
  table: { level: "expert", num_players: 4, ...OPTIONS, cards_left: false },
};

export const preferences = { ...DEFAULTS, ...stored() };

/** Only what changed is written, for another tab may have changed the rest. */
export function remember(changes) {
  Object.assign(preferences, changes);
  try {
    localStorage.setItem(KEY, JSON.stringify({ ...stored(), ...changes }));
  } catch {
    // Storage is off or full: the choice lasts until the page is closed.
  }
}

/** Remember a change that alters how the page looks, and have it drawn again. */
export function changeLook(changes) {
  remember(changes);
  dispatchEvent(new Event("restyle"));
}

// Another tab's choices are this one's too, or it would write its old ones back over them.
addEventListener("storage", ({ key }) => {
  if (key !== KEY) return;
  Object.assign(preferences, stored());
  dispatchEvent(new Event("restyle"));
});

function stored() {
  const isValid = ([name, value]) =>
    CHOICES[name]?.includes(value) ?? (value !== null && typeof value === typeof DEFAULTS[name]);
  try {
    return Object.fromEntries(Object.entries(JSON.parse(localStorage.getItem(KEY))).filter(isValid));
  } catch {
    return {};
  }
}
