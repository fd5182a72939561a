// Each hint is shown until its reader makes a move or dismisses it, and then never again.

import { recall, remember } from "../site/storage.js";
import { all, byId, isBigScreen, onClick } from "./page.js";

let showing;

const name = (topic) => `hint:${document.body.dataset.game}:${topic}`;
export const hasRead = (topic) => Boolean(recall(name(topic)));
export const markRead = (topic) => remember(name(topic), "read");
export function refreshHints() {
  const hint = byId("hint");
  if (!hint) return;
  const topics = byId("prompt").dataset.topics?.split(" ") ?? [];
  showing = isBigScreen() ? undefined : topics.find((topic) => !hasRead(topic));
  hint.hidden = !showing;
  for (const text of all("[data-topic]", hint)) text.hidden = text.dataset.topic !== showing;
}

const finishReading = () => showing && markRead(showing);

document.addEventListener("cardtable:send", finishReading);

onClick("#dismiss-hint", () => {
  finishReading();
  refreshHints();
  if (!showing) byId("prompt").focus();
});
