// A table of friends before the deal: who sits where, and the link that brings the others.
import { deleteMatch } from "./api.js";
import { button, nameField } from "./controls.js";
import { confirmed } from "./dialog.js";
import { classes, el, refill } from "./dom.js";
import { invitationPanel } from "./invitation.js";
import { LOBBY_LINK } from "./links.js";
import { notify, report } from "./notice.js";
import { factsOf, isChiamata } from "./options.js";
import { isolated } from "./seats.js";
import { languageAndDeck } from "./settings.js";
import { agentName, listOf, words } from "./words.js";

export class WaitingRoom {
  #id;
  #send;
  #table;
  #heading = el("div", { class: "heading" });
  // The field is never drawn anew, or another's arrival would take the keyboard away.
  #name;
  #seats = el("div", { class: "sides" });
  #next = el("div", { class: "next-step" });
  #invitation = null;
  #hasLostSeat = false;
  #isLeaving = false;

  constructor(id, send) {
    this.#id = id;
    this.#send = send;
    this.element = el("div", { class: "waiting-room" });
    this.#layOut();
  }

  #layOut() {
    this.#name = nameField(() => this.#sitAnywhere());
    const seating = el("section", { class: "seating panel", tabindex: -1 }, this.#heading, this.#name.element, this.#seats, this.#next);
    refill(this.element, this.#invitation?.element, seating, el("div", { class: "look" }, languageAndDeck("room")));
  }

  repaint() {
    this.#layOut();
    this.#invitation?.draw();
    this.show(this.#table);
  }

  hearFromServer() {
    this.#invitation?.update();
  }

  show(table) {
    if (this.#table && !this.#isLeaving) this.#tellWhoHasGone(this.#table, table);
    this.#table = table;
    const text = words().friends;
    const host = table.seats.find((seat) => seat.host);
    const isHost = table.seat === host.seat;
    const facts = factsOf(table);
    if (table.trump_exchange) facts.push(words().lobby.exchange[0]);
    if (table.partners_show) facts.push(words().lobby.partnersShow[0]);
    if (table.cards_left) facts.push(words().tools.cardsLeft);
    refill(
      this.#heading,
      el("h2", {}, isHost ? text.yourTable : text.tableOf(isolated(host.name))),
      el("p", { class: "muted" }, facts.join(" · ")),
    );
    this.#name.element.hidden = table.seat !== null;
    const [ours, theirs] = this.#sides().map((side) => el("ul", {}, side.map((seat) => this.#seat(seat, isHost))));
    refill(this.#seats, ours, theirs && [el("p", {}, text.against), theirs]);
    refill(this.#next, this.#nextStep(isHost));
    if (isHost && !this.#invitation) this.element.prepend((this.#invitation = invitationPanel(this.#id)).element);
  }

  #tellWhoHasGone(before, now) {
    if (now.seat === null) {
      this.#hasLostSeat ||= before.seat !== null;
      return;
    }
    this.#hasLostSeat = false;
    const gone = before.names.find((name) => name && !now.names.includes(name));
    if (gone) notify(words().friends.hasGone(isolated(gone)));
  }

  /** The host's side first, and the host first in it. Chiamata has no sides before the call. */
  #sides() {
    const { seats } = this.#table;
    const host = seats.findIndex((seat) => seat.host);
    const fromHost = [...seats.slice(host), ...seats.slice(0, host)];
    if (isChiamata(this.#table)) return [fromHost];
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
    const { seat, seats, may_deal: mayDeal } = this.#table;
    const hasFreeSeat = seats.some(({ name }) => !name);
    const status = (sentence) => el("p", { role: "status" }, sentence);
    if (seat === null) return this.#hasLostSeat ? status(text.seatFreed) : !hasFreeSeat && status(text.full);
    const leave = button(isHost ? text.close : text.leave, { kind: "quiet", onclick: () => this.#leave(isHost) });
    if (!isHost && !mayDeal) return [status(text.waitingForDeal), leave];
    const isAlone = seats.filter(({ name }) => name).length === 1;
    const away = seats.filter((person) => person.away && person.seat !== seat).map(({ name }) => isolated(name));
    const whoIsAway = away.length > 0 && text.areAway(listOf(away), away.length);
    // A host on a phone is away whenever they send the link, so a guest is asked before dealing for them.
    const doubt = isAlone ? text.dealAlone : !isHost && text.dealForHost;
    const deal = button(words().lobby.deal, { id: "deal", kind: doubt ? "large" : "primary large", onclick: () => this.#deal(doubt) });
    return [status(whoIsAway || (isAlone ? text.waitingForFriends : hasFreeSeat ? text.dealWhenReady : text.everyoneIsHere)), deal, leave];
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

  async #deal(doubt) {
    if (!doubt || (await confirmed(doubt, words().lobby.deal))) this.#send("deal");
  }

  async #leave(isHost) {
    if (isHost && !(await confirmed(words().friends.confirmClose, words().friends.close))) return;
    this.#isLeaving = true;
    await deleteMatch(this.#id).then(() => (location.hash = LOBBY_LINK), (error) => ((this.#isLeaving = false), report(error)));
  }
}

/** The first letter as a reader counts them, where the browser can tell. */
function initialOf(name) {
  const [first] = Intl.Segmenter ? Array.from(new Intl.Segmenter().segment(name), ({ segment }) => segment) : name;
  return first.toUpperCase();
}
