// The link that the host sends, and its QR code.
import { fetchInvitation } from "./api.js";
import { button } from "./controls.js";
import { el, refill } from "./dom.js";
import { describe } from "./notice.js";
import { words } from "./words.js";

export function invitationPanel(id) {
  const element = el("section", { class: "invitation panel" });
  let invitation, failure;

  function draw() {
    const retry = failure && [el("p", {}, describe(failure)), button(words().retry, { onclick: update })];
    refill(element, el("h2", {}, words().friends.invite), el("div", {}, invitation ? content(invitation) : retry));
  }

  /** A link for this machine alone is asked for again, since the host is told to restart the server. */
  async function update() {
    if (invitation && !invitation.this_machine_only) return;
    const before = invitation;
    await fetchInvitation(id).then((answer) => (invitation = answer), (error) => (failure = error));
    if (!before || invitation.link !== before.link) draw();
  }

  draw();
  update();
  return { element, draw, update };
}

function content({ link, qr_code: qrCode, this_machine_only: isLocal, command }) {
  const text = words().friends;
  const field = el("input", { id: "link", type: "text", readonly: true, value: link, "aria-label": text.link, onfocus: () => field.select() });
  const copied = el("p", { class: "muted", role: "status" }, isLocal ? text.tryItHere : text.sendOrScan);

  async function copy() {
    field.select();
    // The clipboard's own interface exists only over HTTPS and on localhost.
    const isCopied = await (navigator.clipboard?.writeText(link).then(() => true, () => false) ?? document.execCommand("copy"));
    copied.textContent = isCopied ? text.copied : text.copyByHand;
  }

  const share = () => navigator.share({ text: text.message, url: link }).catch(() => {}); // closing the sheet rejects
  const canShare = !isLocal && "share" in navigator;
  return [
    isLocal
      ? el("div", { class: "warning" }, el("b", {}, text.onlyHere), el("p", {}, text.howToOpen), el("code", {}, command), el("p", {}, text.orByName))
      : el("img", { class: "qr-code", src: qrCode, alt: text.qrCode }),
    el(
      "div",
      { class: "link" },
      copied,
      field,
      el(
        "div",
        { class: "buttons" },
        button(text.copy, { icon: "copy", kind: isLocal || canShare ? "" : "primary", onclick: copy }),
        canShare && button(text.share, { icon: "share", kind: "primary", onclick: share }),
      ),
    ),
  ];
}
