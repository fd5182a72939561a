// Keeps the socket honest. A link can die without closing, so silence is tested with a ping.

import { notify, paragraph } from "./notices.js";

const QUIET_MS = 8000;
const ANSWER_MS = 3000;
const ANSWER_ON_WAKING_MS = 800;
const RELOAD_CODES = [4401, 4403, 4404];
const TOO_MANY = 4429;

const page = document.documentElement;
const banner = document.getElementById("offline");
let connection;
let pingDue = Infinity;
let answerDue = Infinity;
let serverAhead = null;

export const serverNow = () => Date.now() / 1000 + (serverAhead ?? 0);

function showOffline(text) {
  page.toggleAttribute("data-offline", Boolean(text));
  if (banner.textContent !== text) banner.replaceChildren(...(text ? [paragraph(text)] : []));
}

const isOpen = () => connection?.socket?.readyState === WebSocket.OPEN;

// The server sends the menu's list of people only to pages that have opened it.
function followMenu() {
  if (isOpen() && document.getElementById("menu").open) connection.socket.send('{"do":"menu"}');
}

function ping(patience) {
  if (!isOpen()) return;
  connection.socket.send('{"do":"ping"}');
  pingDue = Infinity;
  answerDue = Math.min(answerDue, Date.now() + patience);
}

function watch() {
  if (Date.now() > answerDue) {
    // Closing a dead socket takes the browser minutes, so htmx is told that it has dropped.
    connection.socket?.dispatchEvent(new CloseEvent("close", { code: 1006 }));
  } else if (Date.now() > pingDue) {
    ping(ANSWER_MS);
  }
}

const on = (name, listener) => document.addEventListener(`htmx:ws:${name}`, listener);

on("before:connection", ({ detail }) => {
  connection = detail.connection;
  answerDue = Date.now() + 2 * ANSWER_MS;
});

on("after:connection", () => {
  answerDue = Infinity;
  serverAhead = null;
  ping(ANSWER_MS);
  followMenu();
});

on("close", ({ detail: { code } }) => {
  pingDue = answerDue = Infinity;
  if (RELOAD_CODES.includes(code)) location.reload();
  else if (code === TOO_MANY) showOffline("There are too many connections just now. Reload to try again.");
  else if (code !== 1000) showOffline("Connection lost. Reconnecting…");
});

on("before:message:incoming", (event) => {
  answerDue = Infinity;
  pingDue = Date.now() + QUIET_MS;
  const { data } = event.detail.message;
  if (!data.startsWith("{")) return;
  serverAhead = JSON.parse(data).now - Date.now() / 1000;
  event.preventDefault();
});

on("after:message:incoming", () => {
  showOffline("");
  page.toggleAttribute("data-live", true);
  document.dispatchEvent(new CustomEvent("cardtable:pushed"));
});

on("before:message:outgoing", (event) => {
  if (page.hasAttribute("data-offline") || !isOpen()) {
    event.preventDefault();
    notify("You are not connected, so that was not sent.");
    return;
  }
  const { message } = event.detail;
  const { seq, match } = document.getElementById("position").dataset;
  const sent = serverAhead === null ? undefined : serverNow();
  message.data = JSON.stringify({ seq: Number(seq), match: Number(match), sent, ...message.values });
  pingDue = Math.min(pingDue, Date.now() + ANSWER_ON_WAKING_MS);
});

document.getElementById("menu").addEventListener("cardtable:opened", followMenu);
document.addEventListener("visibilitychange", () => document.hidden || ping(ANSWER_ON_WAKING_MS));
addEventListener("online", () => ping(ANSWER_ON_WAKING_MS));
addEventListener("offline", () => ping(ANSWER_ON_WAKING_MS));
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
setInterval(watch, 200);
