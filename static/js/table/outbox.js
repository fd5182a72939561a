// One move is on its way at a time. A tap that comes meanwhile waits, and is judged by the table that it then finds.

import { byId } from "./page.js";

let sending = null;
let heldTap = null;

/** What is on its way: the ids of the button that sent it, and of the cards that it plays. */
export const onItsWay = () => sending;

export function send(messages, button, picks = []) {
  sending = { button: button.id, picks, unanswered: messages.length };
  for (const message of messages) {
    byId("outbox").setAttribute("hx-vals", JSON.stringify(message));
    byId("outbox").dispatchEvent(new CustomEvent("cardtable:send", { bubbles: true }));
  }
}

/** True if the tap has to wait. */
export function holdTap(button) {
  if (sending && sending.button !== button.id) heldTap = button.id;
  return Boolean(sending);
}

document.addEventListener("cardtable:answered", ({ detail: { sender, outcome } }) => {
  if (sender.id !== "outbox" || !sending || --sending.unanswered) return;
  const [returned, next] = [outcome === "done" ? [] : sending.picks, heldTap];
  sending = heldTap = null;
  document.dispatchEvent(new CustomEvent("cardtable:settled", { detail: returned }));
  if (outcome === "done") byId(next)?.click();
});
