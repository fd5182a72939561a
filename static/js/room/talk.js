// The log and the chat: reading new lines out, counting unread ones, and the sheet on a phone.

import { showBubble } from "./bubbles.js";
import { fitSheet } from "./chat_sheet.js";
import { notify, paragraph } from "./notices.js";

const LINES_KEPT = 400;
const SPOKEN_KEPT = 20;
const FLASH_MS = 5000;

const page = document.documentElement;
const announcer = document.getElementById("announcer");
const byId = (id) => document.getElementById(id);
const lines = () => [...byId("log").children];
const isLogInSight = () => byId("talk").offsetWidth > 0;
let known = new Set(lines().map((line) => line.id));
let unread = 0;
let fading;
let backButton; // a phone's, which closes the sheet as it does a dialog
let inDoubt = null; // what was being said as the link dropped, which may have arrived all the same

function showUnread() {
  if (isLogInSight()) unread = 0;
  byId("unread").textContent = unread || "";
}

/** Count the chat that came after the note with this number. Returns the number of the latest. */
export function countUnreadSince(number) {
  const said = lines().filter((line) => line.matches('[data-kind="player"]:not([data-own], [data-phrase])'));
  const numbers = said.map((line) => Number(line.id.slice(1)));
  unread = Math.max(unread, numbers.filter((each) => each > number).length);
  showUnread();
  return Math.max(number, ...numbers);
}

/** What the room announces reaches those who cannot see the log, too. */
export function flash(text, milliseconds = FLASH_MS) {
  if (!byId("flash") || "heldUp" in byId("holdups").dataset) return notify(text);
  byId("flash").replaceChildren(paragraph(text));
  clearTimeout(fading);
  fading = setTimeout(() => byId("flash")?.replaceChildren(), milliseconds);
}

function wordsOf(line) {
  const copy = line.cloneNode(true);
  for (const control of copy.querySelectorAll("details, button")) control.remove();
  return copy.textContent;
}

function takeInNewLines() {
  const field = byId("chat-text");
  for (const line of lines().filter((line) => !known.has(line.id))) {
    // The log itself cannot be the live region, because on a phone it is usually closed.
    announcer.append(paragraph(wordsOf(line)));
    const [{ kind }, isOwn] = [line.dataset, "own" in line.dataset];
    const isPhrase = "phrase" in line.dataset;
    if (["player", "spectator", "reported"].includes(kind) && !isOwn && !isPhrase) unread += 1;
    if (line.dataset.seat && byId("stage") && (isPhrase || !("big" in page.dataset))) {
      showBubble(line.dataset.seat, line.querySelector(":scope > bdi").textContent);
    }
    if (["news", "timeout", "reported"].includes(kind) && !isLogInSight()) flash(wordsOf(line));
    if (isOwn && field.value === inDoubt && line.textContent.endsWith(inDoubt.trim())) field.value = "";
  }
  for (const old of [...lines().slice(0, -LINES_KEPT), ...[...announcer.children].slice(0, -SPOKEN_KEPT)]) old.remove();
  known = new Set(lines().map((line) => line.id));
  showUnread();
}

function toggleSheet() {
  const opened = page.toggleAttribute("data-talk-open");
  backButton?.destroy();
  if (opened && window.CloseWatcher) backButton = Object.assign(new CloseWatcher(), { onclose: toggleSheet });
  fitSheet();
  byId(opened ? "close-talk" : "open-talk").focus();
  showUnread();
}

function giveBack({ detail: { values, outcome } }) {
  const field = byId("chat-text");
  if (values.do !== "say" || outcome === "done" || field.value === values.text) return;
  field.value = [values.text, field.value].filter(Boolean).join(" ");
  inDoubt = outcome === "lost" ? values.text : null;
}

// A whole new screen brings an empty field.
let draft = "";
document.addEventListener("cardtable:pushing", () => (draft = byId("chat-text").value));
document.addEventListener("cardtable:pushed", () => (byId("chat-text").value ||= draft));

document.addEventListener("cardtable:pushed", takeInNewLines);
document.addEventListener("cardtable:answered", giveBack);
document.addEventListener("click", ({ target }) => target.closest("[data-toggles-talk]") && toggleSheet());
document.addEventListener("click", ({ target }) => target.closest("#courtesies button") && page.hasAttribute("data-talk-open") && toggleSheet());
document.addEventListener("keydown", ({ key }) => key === "Escape" && page.hasAttribute("data-talk-open") && toggleSheet());
document.addEventListener("htmx:ws:after:message:outgoing", ({ target }) => target.id === "chat" && target.reset());
