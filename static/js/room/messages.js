// Every message to the server is followed to its end. Its sender then gets `cardtable:answered`, with the
// message's values and an outcome: "done", "refused" or "lost". The server answers in the order that it was asked.

import { words } from "../site/words.js";
import { isConnected, knowsServerTime, on, serverNow } from "./connection.js";
import { notify } from "./notices.js";

const waiting = []; // oldest first
let count = 0;

export const isWaitingFor = (sender) => waiting.some((message) => message.sender === sender);
const buttonOf = (sender) => (sender.matches("button") ? sender : sender.querySelector("button"));

function showWaiting() {
  for (const { sender } of waiting) buttonOf(sender)?.setAttribute("data-state", "sent");
}

function settle({ sender, values }, outcome) {
  buttonOf(sender)?.removeAttribute("data-state");
  if (outcome === "done" && sender.dataset.done) {
    notify(sender.dataset.done);
    sender.closest("details")?.removeAttribute("open");
  }
  document.dispatchEvent(new CustomEvent("cardtable:answered", { detail: { sender, values, outcome } }));
}

function keepBack(message) {
  notify(words.notSent);
  settle(message, "lost");
}

on("before:message:outgoing", (event) => {
  const [sender, { message }] = [event.target, event.detail];
  const { values } = message;
  const isRepeated = JSON.stringify(waiting.at(-1)?.values) === JSON.stringify(values);
  if (isRepeated || !isConnected()) {
    event.preventDefault();
    return isRepeated || keepBack({ sender, values });
  }
  const { seq, match } = document.getElementById("position").dataset;
  const sent = knowsServerTime() ? serverNow() : undefined;
  message.data = JSON.stringify({ seq: Number(seq), match: Number(match), sent, n: ++count, ...values });
  waiting.push({ sender, values, number: count });
  showWaiting();
});

// Between two sockets, htmx has no connection to offer the message to.
on("error", ({ target, detail }) => detail.connection || keepBack({ sender: target, values: {} }));

on("close", () => waiting.splice(0).forEach((message) => settle(message, "lost")));

document.addEventListener("cardtable:pushed", showWaiting);

document.addEventListener("cardtable:answer", ({ detail: { type, n } }) => {
  while (waiting[0]?.number <= n) settle(waiting.shift(), type);
});
