// Counts down to a time-out or a round, and counts up how long the table has waited. The server names the moments.

import { serverNow } from "./connection.js";

const URGENT_SECONDS = 10;

function show(element, seconds) {
  const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  if (element.textContent !== text) element.textContent = text;
}

function tick() {
  for (const clock of document.querySelectorAll("[data-until], [data-starts-at]")) {
    const left = Math.max(0, Math.ceil((clock.dataset.until ?? clock.dataset.startsAt) - serverNow()));
    show(clock, left);
    clock.classList.toggle("urgent", left <= URGENT_SECONDS);
  }
  for (const clock of document.querySelectorAll("[data-since]")) {
    show(clock, Math.max(0, Math.floor(serverNow() - clock.dataset.since)));
  }
}

document.addEventListener("cardtable:pushed", tick);
setInterval(tick, 250);
tick();
