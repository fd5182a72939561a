// Asking the server for news, again and again. It answers when there is some, or after a while with none.

import { recall, remember } from "../../js/site/storage.js";

const PATIENCE_MS = 25_000;
const GAP_MS = 300;
const RETRY_MS = 2000;
const EVENING_MS = 6 * 60 * 60 * 1000;

const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds * (0.5 + Math.random())));
let asking;

/** `address` is called for each request, `hear` with each answer that has news, and `tell` with whether the server answered.
 * It ends when there is nothing more to wait for. */
export async function follow(address, hear, tell = () => {}) {
  for (;;) {
    const request = (asking = new AbortController());
    const timer = setTimeout(() => request.abort(), PATIENCE_MS);
    try {
      const answer = await fetch(`${address()}&sat_at=${recall("table") ?? ""}`, { signal: request.signal });
      if (answer.headers.has("X-Over") || answer.status === 404) return stopAwaiting();
      // Going there with no network would end on the browser's own error page, which never tries again.
      if (answer.headers.has("X-Table") && navigator.onLine) return goToTable(answer.headers.get("X-Table"));
      if (answer.status === 200) hear(await answer.text(), answer.headers);
      tell(answer.ok);
      await pause(answer.ok ? GAP_MS : RETRY_MS);
    } catch {
      if (request.signal.aborted) continue;
      tell(false);
      await pause(RETRY_MS);
    } finally {
      clearTimeout(timer);
    }
  }
}

// A phone goes to each of its tables by itself, once. After that its owner may look elsewhere.
export const noteSatAt = (room) => remember("table", room);

/** Note the tournament, by its page's path, in which this device has rounds to come. */
export const startAwaiting = (page) => remember("tournament", `${Date.now() + EVENING_MS} ${page}`);
export const stopAwaiting = () => remember("tournament", "");

export function awaited() {
  const [until, page] = (recall("tournament") ?? "").split(" ");
  return Date.now() < until ? page : null;
}

function goToTable(room) {
  noteSatAt(room);
  location.assign(`${document.body.dataset.home}r/${room}`);
}

// A request from before a phone slept may never be answered.
document.addEventListener("visibilitychange", () => document.hidden || asking?.abort());
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
addEventListener("online", () => asking?.abort());
