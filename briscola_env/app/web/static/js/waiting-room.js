// A table of friends before the deal: who sits where, and the link that brings the others.
import { deleteMatch } from "./api.js";
import { button, nameField } from "./controls.js";
import { confirmed } from "./dialog.js";
import { classes, el, refill } from "./dom.js";
import { invitationPanel } from "./invitation.js";
import { LOBBY_LINK } from "./links.js";
import { report } from "./notice.js";
import { isolated } from "./seats.js";
import { languageAndDeck } from "./settings.js";
import { agentName, words } from "./words.js";

export class WaitingRoom {
  #id;
  #send;
  #table;
  #heading = el("div", { class: "heading" });
  // The field is never drawn anew, or another's arrival would take the keyboard away.
  #name = nameField(() => this.#sitAnywhere());
  #seats = el("div", { class: "sides" });
  #next = el("div", { class: "next-step" });
  #invitation = null;

  constructor(id, send) {
    this.#id = id;
    this.#send = send;
    const seating = el("section", { class: "seating panel", tabindex: -1 }, this.#heading, this.#name.element, this.#seats, this.#next);
    this.element = el("div", { class: "waiting-room" }, seating, el("div", { class: "look" }, languageAndDeck("room")));
  }

  show(table) {
    this.#table = table;
    const text = words().friends;
    const host = table.seats.find((seat) => seat.host);
    const isHost = table.seat === host.seat;
    const facts = [words().tableSizes[table.num_players], words().lengths[table.best_of]];
    if (table.trump_exchange) facts.push(words().lobby.exchange[0]);
    if (table.cards_left) facts.push(words().tools.cardsLeft);
    refill(
      this.#heading,
      el("h2", {}, isHost ? text.yourTable : text.tableOf(isolated(host.name))),
      el("p", { class: "muted" }, facts.join(" · ")),
    );
    this.#name.element.hidden = table.seat !== null;
    const [ours, theirs] = this.#sides().map((side) => el("ul", {}, side.map((seat) => this.#seat(seat, isHost))));
    refill(this.#seats, ours, el("p", {}, text.against), theirs);
    refill(this.#next, this.#nextStep(isHost));
    if (isHost && !this.#invitation) this.element.prepend((this.#invitation = invitationPanel(this.#id)));
  }

  /** The host's side first, and the host first in it. */
  #sides() {
    const { seats } = this.#table;
    const host = seats.findIndex((seat) => seat.host);
    const fromHost = [...seats.slice(host), ...seats.slice(0, host)];
    return [0, 1].map((side) => fromHost.filter((_, place) => place % 2 === side));
  }

  #seat({ seat, name, host, away }, isHost) {
    const text = words().friends;
    const isOwn = seat === this.#table.seat;
    const isGuest = this.#table.seat !== null;
    const notes = name ? [isOwn && text.you, host && text.host, away && !isOwn && text.away] : [text.orComputer(agentName(this.#table.opponent))];
    const sit = { id: `sit-${seat}`, kind: isGuest ? "" : "primary", onclick: () => this.#sit(seat) };
    const unseat = { icon: "close", kind: "quiet icon-only", onclick: () => this.#send("unseat", { seat }) };
    return el(
      "li",
      { class: classes("place", { free: !name, own: isOwn }), "data-seat": seat },
      el("span", { class: "initial", "aria-hidden": "true" }, name && initialOf(name)),
      el("span", { class: "who" }, el("b", {}, name ? el("bdi", {}, name) : text.free), el("small", {}, notes.filter(Boolean).join(" · "))),
      !name && !isHost && button(isGuest ? text.move : text.sit, sit),
      name && isHost && !isOwn && button(text.unseat(name), unseat),
    );
  }

  #nextStep(isHost) {
    const text = words().friends;
    const { seat, seats } = this.#table;
    const hasFreeSeat = seats.some(({ name }) => !name);
    const status = (sentence) => el("p", { role: "status" }, sentence);
    if (seat === null) return !hasFreeSeat && status(text.full);
    const leave = button(isHost ? text.close : text.leave, { kind: "quiet", onclick: () => this.#leave(isHost) });
    if (!isHost) return [status(text.waitingForDeal), leave];
    const isAlone = seats.filter(({ name }) => name).length === 1;
    const deal = button(words().lobby.deal, { id: "deal", kind: isAlone ? "large" : "primary large", onclick: () => this.#deal(isAlone) });
    return [status(isAlone ? text.waitingForFriends : hasFreeSeat ? text.dealWhenReady : text.everyoneIsHere), deal, leave];
  }

  #sitAnywhere() {
    const free = this.#sides().flat().find(({ name }) => !name);
    if (free) this.#sit(free.seat);
  }

  #sit(seat) {
    const { seat: own, seats } = this.#table;
    const name = own === null ? this.#name.take() : seats[0].name;
    if (name) this.#send("sit", { seat, name });
  }

  async #deal(isAlone) {
    if (!isAlone || (await confirmed(words().friends.dealAlone, words().lobby.deal))) this.#send("deal");
  }

  async #leave(isHost) {
    if (isHost && !(await confirmed(words().friends.confirmClose, words().friends.close))) return;
    await deleteMatch(this.#id).then(() => (location.hash = LOBBY_LINK), report);
  }
}

/** The first letter as a reader counts them, where the browser can tell. */
function initialOf(name) {
  const [first] = Intl.Segmenter ? Array.from(new Intl.Segmenter().segment(name), ({ segment }) => segment) : name;
  return first.toUpperCase();
}
