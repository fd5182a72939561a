// Keeps the socket honest. A link can die without closing, so silence is tested with a ping.

import { serverAnswers } from "../site/server.js";
import { words } from "../site/words.js";
import { present, skip } from "../table/clock.js";
import { swapIn } from "../table/page.js";
import { notify, paragraph } from "./notices.js";
import { isPolling, noteFailure, noteSuccess } from "./transport.js";
const QUIET_MS = 8000;
const ANSWER_MS = 3000;
const ANSWER_ON_WAKING_MS = 800;
const FIRST_OPENING_MS = 3500;
const PROMPT_MS = 1000;
const FIRST_RETRY_MS = 200;
const LONGEST_POLL_MS = 2000;
const LONGEST_RETRY_MS = 10_000;
const LEFT = 1000;
const SIGNED_OUT = 4401;
const RELOAD_CODES = [SIGNED_OUT, 4403];
const ROOM_GONE = 4404;
const TOO_MANY = 4429;

const { home } = document.body.dataset;
const page = document.documentElement;
const banner = document.getElementById("offline");
let connection;
let pingDue = Infinity;
let answerDue = Infinity;
let serverAhead = null;
let pingedAt = []; // for each ping that has not been answered, oldest first
let failures = 0; // sockets in a row that brought nothing
let wasAnswered = false; // the latest socket was
let stopWaiting = () => {};
let watchedAt = Date.now();

export const knowsServerTime = () => serverAhead !== null;
export const serverNow = () => Date.now() / 1000 + (serverAhead ?? 0);

function showOffline(text) {
  page.toggleAttribute("data-offline", Boolean(text));
  if (banner.textContent !== text) banner.replaceChildren(...(text ? [paragraph(text)] : []));
}

const isOpen = () => connection?.socket?.readyState === WebSocket.OPEN;
export const isConnected = () => isOpen() && !page.hasAttribute("data-offline");

/** For a message that changes nothing in the room, and so is not followed to its end. */
export const tell = (message) => connection.socket.send(JSON.stringify(message));

// The server sends the menu's list of people only to pages that have opened it.
function followMenu() {
  if (isOpen() && document.getElementById("menu").open) tell({ do: "menu" });
}

function ping(patience) {
  if (!isOpen()) return;
  tell({ do: "ping" });
  pingedAt.push(Date.now());
  pingDue = Infinity;
  answerDue = Math.min(answerDue, Date.now() + patience * (isPolling() ? 2 : 1)); // a post, and then a poll
}

function watch() {
  if (Date.now() < watchedAt) ping(ANSWER_MS); // this device's clock was set back, so the server's is asked for again
  watchedAt = Date.now();
  if (Date.now() > answerDue) {
    // Closing a dead socket takes the browser minutes, so htmx is told that it has dropped.
    connection.socket?.dispatchEvent(new CloseEvent("close", { code: 1006 }));
  } else if (Date.now() > pingDue) {
    ping(ANSWER_MS);
  }
}

// Twice as long each time, and uneven, so that the pages of a server that has restarted do not all come at once.
function backOff(attempts, longest) {
  const milliseconds = Math.min(FIRST_RETRY_MS * 2 ** attempts, longest) * (0.5 + Math.random());
  return new Promise((resume) => setTimeout((stopWaiting = resume), milliseconds));
}

function wake() {
  stopWaiting();
  ping(ANSWER_ON_WAKING_MS);
}

// Firefox holds a socket back for longer after each one that fails, so the waiting is done with plain requests.
async function reconnect(reason = words.connectionLost) {
  const isUnexplained = !wasAnswered && reason === words.connectionLost;
  const isFirst = isUnexplained && !failures && !page.hasAttribute("data-live");
  if (!isFirst) {
    showOffline(reason);
    await backOff(failures, LONGEST_RETRY_MS);
  }
  const asksFirst = failures > 0 || isFirst;
  let polls = 0;
  while (asksFirst && !(await serverAnswers())) {
    showOffline(reason);
    await backOff(++polls, LONGEST_POLL_MS);
  }
  if (asksFirst && isUnexplained && !polls) await noteFailure();
  failures++;
  document.getElementById("room").dispatchEvent(new CustomEvent("cardtable:connect"));
}

export const on = (name, listener) => document.addEventListener(`htmx:ws:${name}`, listener);

on("before:connection", ({ detail }) => {
  answerDue = Date.now() + (connection ? 2 * ANSWER_MS : FIRST_OPENING_MS);
  connection = detail.connection;
  wasAnswered = false;
});

on("after:connection", () => {
  answerDue = Infinity;
  serverAhead = null;
  pingedAt = [];
  ping(ANSWER_MS);
  followMenu();
});

on("close", ({ detail: { code } }) => {
  pingDue = answerDue = Infinity;
  skip();
  if (code === SIGNED_OUT) history.replaceState({ signedOut: true }, "");
  if (RELOAD_CODES.includes(code)) location.reload();
  else if (code === ROOM_GONE) location.replace(`${home}${document.getElementById("room").dataset.whenGone ?? "?deleted"}`);
  else if (code === TOO_MANY) reconnect(words.tooManyConnections);
  else if (code !== LEFT) reconnect();
});

// A push is HTML. An answer is JSON, and counts once htmx has put any `content` of it in place.
const answerIn = ({ data }) => (data.startsWith("{") ? JSON.parse(data) : null);

// The server read its clock after the ping was sent. Reckoned from then, a slow answer never makes a tap look old.
function setClock(now) {
  const asked = pingedAt.shift() ?? Date.now();
  const isPrompt = Date.now() - asked < PROMPT_MS;
  serverAhead = now - asked / 1000;
  if (!isPrompt && !pingedAt.length) pingDue = Date.now() + PROMPT_MS;
}

function noteAnswer() {
  failures = 0;
  wasAnswered = true;
  noteSuccess();
}

function takeAnswer(answer) {
  if (answer.type === "refused") ping(ANSWER_MS); // the clock may be what was wrong
  document.dispatchEvent(new CustomEvent("cardtable:answer", { detail: answer }));
}

async function takeIn(html, answer) {
  if (html) {
    document.dispatchEvent(new CustomEvent("cardtable:pushing"));
    await swapIn(html, document.getElementById("room"));
    if (isOpen()) showOffline("");
    page.toggleAttribute("data-live", true);
    document.dispatchEvent(new CustomEvent("cardtable:pushed"));
  }
  if (answer) takeAnswer(answer);
}

// The table's clock takes the place of htmx's own swap. Only the time of day does not wait its turn.
on("before:message:incoming", (event) => {
  event.preventDefault();
  answerDue = Infinity;
  pingDue = Date.now() + QUIET_MS;
  const answer = answerIn(event.detail.message);
  const html = answer ? (answer.content ?? "") : event.detail.message.data;
  if (answer) noteAnswer(); // a refusal is pushed too, but only a socket that was let in gets answers
  if (answer?.type === "now") setClock(answer.now);
  else present(html, () => takeIn(html, answer));
});

on("after:message:outgoing", () => {
  pingDue = Math.min(pingDue, Date.now() + ANSWER_ON_WAKING_MS);
});

document.getElementById("menu").addEventListener("cardtable:opened", followMenu);
document.addEventListener("visibilitychange", () => document.hidden || wake());
addEventListener("online", wake);
addEventListener("offline", () => ping(ANSWER_ON_WAKING_MS));
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
setInterval(watch, 200);
if (history.state?.signedOut) {
  history.replaceState(null, "");
  notify(words.signedOut);
}
