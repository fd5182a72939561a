// Each hint is shown until its reader makes a move or dismisses it, and then never again.

import { recall, remember } from "../site/storage.js";
import { all, byId, isBigScreen, onClick } from "./page.js";

let showing;

const name = (topic) => `hint:${document.body.dataset.game}:${topic}`;

export function refreshHints() {
  const hint = byId("hint");
  if (!hint) return;
  const topics = byId("prompt").dataset.topics?.split(" ") ?? [];
  showing = isBigScreen() ? undefined : topics.find((topic) => !recall(name(topic)));
  hint.hidden = !showing;
  for (const text of all("[data-topic]", hint)) text.hidden = text.dataset.topic !== showing;
}

function markRead() {
  if (showing) remember(name(showing), "read");
}

document.addEventListener("cardtable:send", markRead);
onClick("#dismiss-hint", () => {
  markRead();
  refreshHints();
  if (!showing) byId("prompt").focus();
});
