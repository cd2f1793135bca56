// The guide: rules with pictured tricks, the cards' values, tips and quick answers.
import { hasServer } from "./api.js";
import { RANKS, SUITS, cardElement, suitElement } from "./cards.js";
import { openDialog } from "./dialog.js";
import { classes, el } from "./dom.js";
import { preferences } from "./preferences.js";
import { LANGUAGES, suitName, words } from "./words.js";

// For the reader only: the server scores every trick.
const POINTS = { A: 11, 3: 10, K: 4, Q: 3, J: 2 };
const EXAMPLE_TRUMP = "S";
const EXAMPLE_TRICKS = [
  { cards: ["KH", "3H"], winner: "3H" },
  { cards: ["4C", "AD"], winner: "4C" },
  { cards: ["AH", "2S"], winner: "2S" },
];
const EXAMPLE_CALL = { hand: ["AS", "3S", "QS", "7S", "4S"], called: "KS" };

/** At a table of Chiamata it opens at that game. */
export function openGuide() {
  const closing = openDialog("guide", () => {
    const { rules, cards, tricks, tips, answers, title } = words().guide;
    const [chiamata, site] = [words().chiamata.guide, words().site.guide];
    const section = (heading, ...content) => el("section", {}, el("h3", {}, heading), content);
    const led = ([lead, rest]) => el("li", {}, el("strong", {}, lead), " ", withRanks(rest));
    return [
      title,
      section(rules.title, el("ol", {}, rules.steps.map(led))),
      section(cards.title, el("p", {}, cards.text), cardValues(RANKS), suitNames()),
      section(
        tricks.title,
        el("p", {}, tricks.text, " ", trumpBadge(EXAMPLE_TRUMP)),
        el("div", { class: "examples" }, EXAMPLE_TRICKS.map((trick, index) => picturedTrick(trick, tricks.captions[index]))),
      ),
      section(tips.title, el("ul", {}, tips.items.map(led))),
      section(
        el("span", { id: "guide-chiamata" }, chiamata.title),
        el("p", {}, chiamata.text),
        el("ol", {}, chiamata.steps.map(led)),
        el("div", { class: "examples" }, picturedCall(chiamata.example)),
        el("p", {}, chiamata.tip),
      ),
      section(
        answers.title,
        answers.items.map(([question, answer]) => el("details", {}, el("summary", {}, question), el("p", {}, answer))),
      ),
      !hasServer() && section(site.title, site.text.map((paragraph) => el("p", {}, paragraph))),
    ];
  });
  if (document.querySelector('.felt[data-seats="5"], #num_players-5:checked')) document.getElementById("guide-chiamata").scrollIntoView();
  return closing;
}

export const scoringCardValues = () => cardValues(RANKS.filter((rank) => POINTS[rank]));

export const trumpBadge = (suit) =>
  el("span", { class: "trump", title: suitName(suit) }, `${words().trump}: `, suitElement(suit));

/** In English the guide teaches the cards' Italian or Spanish names. Otherwise it calls them what the table does. */
function nativeName(kind, key) {
  const { language, deck } = preferences;
  const taught = deck === "spanish" ? ["es", "spanish"] : ["it", "italian"];
  const [lang, named] = language === "en" ? taught : [language, deck];
  return el("i", { lang }, LANGUAGES[lang][kind][named][key]);
}

/** `{K}` stands for the king, by its name in the pack. */
const withRanks = (text) => text.replace(/\{(\w)\}/g, (_, rank) => words().ranks[preferences.deck][rank]);

function cardValues(ranks) {
  const value = (rank) =>
    el(
      "li",
      {},
      cardElement(`${rank}D`),
      nativeName("ranks", rank),
      el("b", {}, POINTS[rank] ?? 0),
    );
  return el("ul", { class: "card-values" }, ranks.map(value));
}

function suitNames() {
  const named = (suit) => el("li", {}, suitElement(suit), nativeName("suits", suit));
  return el("ul", { class: "suit-names" }, SUITS.map(named));
}

function picturedTrick({ cards, winner }, caption) {
  const pictures = cards.map((card) => cardElement(card, { class: classes("card", { winning: card === winner }) }));
  return el("figure", {}, el("div", {}, pictures), el("figcaption", {}, withRanks(caption)));
}

function picturedCall(caption) {
  const called = cardElement(EXAMPLE_CALL.called, { class: "card winning" });
  return el("figure", { class: "call" }, el("div", {}, EXAMPLE_CALL.hand.map((card) => cardElement(card)), called), el("figcaption", {}, withRanks(caption)));
}
