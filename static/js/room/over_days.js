// For a player in a match over days: what happened since they last looked is acted out, and then the way on is shown.

import { countWaiting } from "../site/badge.js";
import { recall, remember } from "../site/storage.js";
import { words } from "../site/words.js";
import { skip, whenStill } from "../table/clock.js";
import { mayMove } from "../table/motion.js";
import { byId, notify, one } from "../table/page.js";
import { isConnected, on, tell } from "./connection.js";
import { countUnreadSince } from "./talk.js";

const MOST_ENTRIES = 10;
const STEP_MS = 750;
const SEEN = "seen"; // for the latest room alone, since the server knows the player's own last move in each

const page = document.documentElement;
let isBack = true;
let isRecapping = false;
let stepping = 0;
/** @type {string | undefined} */
let countedAt;

const position = () => one("#position").dataset;
const match = () => `${location.pathname} ${position().match} `;

function lastSeen() {
  const seen = recall(SEEN) ?? "";
  const onThisDevice = seen.startsWith(match()) ? Number(seen.slice(match().length)) : 0;
  return Math.max(1, Number(one("#facts").dataset.movedAt), onThisDevice);
}

function beginRecap() {
  const now = Number(position().seq);
  isRecapping = lastSeen() < now && mayMove() && byId("stage") !== null;
  if (!isRecapping) return;
  page.toggleAttribute("data-still", true);
  tell({ do: "look", at: Math.max(lastSeen(), now - MOST_ENTRIES) });
  notify(words.recap);
}

function endRecap() {
  isRecapping = false;
  clearTimeout(stepping);
  document.dispatchEvent(new CustomEvent("cardtable:outdated", { detail: words.recap }));
}

async function stepOn() {
  await whenStill();
  clearTimeout(stepping);
  stepping = setTimeout(() => {
    page.removeAttribute("data-still");
    if (isRecapping && isConnected()) tell({ do: "look", step: "on" });
  }, STEP_MS);
}

function follow() {
  if (one("#facts").dataset.movedAt === undefined || !isConnected()) return;
  isBack ||= document.hidden;
  if (position().present) return void stepOn();
  if (isRecapping && stepping) endRecap();
  if (document.hidden) return;
  if (isBack) {
    [isBack, stepping] = [false, 0];
    beginRecap();
  }
  const chat = `chat:${location.pathname}`;
  remember(chat, countUnreadSince(Number(recall(chat) ?? 0)));
  remember(SEEN, match() + position().seq);
  const moment = `${position().call} ${one("#facts").dataset.status}`;
  if (moment !== countedAt) countWaiting();
  countedAt = moment;
}

function skipRecap() {
  if (!isRecapping || !isConnected()) return;
  endRecap();
  page.toggleAttribute("data-still", true);
  skip();
  tell({ do: "look" });
}

document.addEventListener("cardtable:pushed", follow);
document.addEventListener("visibilitychange", follow);
for (const name of ["pointerdown", "keydown"]) addEventListener(name, skipRecap, true);
on("close", () => {
  endRecap();
  isBack = true;
});
follow();
