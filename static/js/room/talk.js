// The log and the chat: reading new lines out, counting unread ones, and the sheet on a phone.

import { paragraph } from "./notices.js";

const LINES_KEPT = 400;
const SPOKEN_KEPT = 20;

const page = document.documentElement;
const announcer = document.getElementById("announcer");
const byId = (id) => document.getElementById(id);
const lines = () => [...byId("log").children];
let known = new Set(lines().map((line) => line.id));
let unread = 0;
let lastSaid = "";

function showUnread() {
  if (byId("talk").offsetWidth) unread = 0;
  byId("unread").textContent = unread || "";
}

function takeInNewLines() {
  for (const line of lines().filter((line) => !known.has(line.id))) {
    // The log itself cannot be the live region, because on a phone it is usually closed.
    announcer.append(paragraph(line.textContent));
    if (line.matches(":is(.player, .spectator):not(.own)")) unread += 1;
  }
  for (const old of [...lines().slice(0, -LINES_KEPT), ...[...announcer.children].slice(0, -SPOKEN_KEPT)]) old.remove();
  known = new Set(lines().map((line) => line.id));
  showUnread();
}

// A message that was refused comes back to its field.
function restoreRefusedMessage() {
  const refused = document.querySelector('#notice [data-error*="message"], #notice [data-error*="chat"], #notice [data-error="unavailable"], #notice [data-error="too_late"]');
  if (refused) byId("chat-text").value ||= lastSaid;
  if (refused || byId("log").lastElementChild?.textContent.endsWith(lastSaid.trim())) lastSaid = "";
}

function toggleSheet() {
  const opened = page.toggleAttribute("data-talk-open");
  byId(opened ? "close-talk" : "open-talk").focus();
  showUnread();
}

document.addEventListener("cardtable:pushed", takeInNewLines);
document.addEventListener("cardtable:pushed", restoreRefusedMessage);
document.addEventListener("click", ({ target }) => target.closest("[data-toggles-talk]") && toggleSheet());
document.addEventListener("keydown", ({ key }) => key === "Escape" && page.hasAttribute("data-talk-open") && toggleSheet());
document.addEventListener("htmx:ws:after:message:outgoing", ({ target, detail }) => {
  if (target.id !== "chat") return;
  lastSaid = detail.message.values.text;
  target.reset();
});
