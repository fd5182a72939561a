// How any page but a room's stays current: it follows a stream of typed messages from app/web/following/.

import { showNotice } from "./notice.js";
import { serverAnswers } from "./server.js";

const SILENCE_MS = 8000; // the server gives a sign of life every three seconds
const FIRST_RETRY_MS = 200;
const LONGEST_RETRY_MS = 3000;
const GLANCE_EVERY_MS = 3000;

/**
 * @typedef {{type: "parts", parts: Record<string, string>}
 *   | {type: "go", address: string}
 *   | {type: "reload"}
 *   | {type: "over", error: string | null}
 *   | {type: "notice", text: string}
 *   | {type: "alive"}} Message
 */

/**
 * @typedef {object} Follower
 * @property {() => string} address Where the stream is. It is opened anew when this changes.
 * @property {() => string | null} [whileHidden] Where a hidden page looks now and then, if it must.
 * @property {() => void} [onParts] Called when parts have been put in place, which needs htmx on the page.
 * @property {(isLost: boolean) => void} [onLost] Told whether the server is out of reach, in place of the page's banner.
 * @property {(error: string | null) => void} [onOver] Given the code of a refusal, if one has ended it.
 * @property {(address: string) => void} [go] Takes the page to where the server sends it.
 */

/** @typedef {{swap: (how: object) => Promise<void>}} Htmx */

/**
 * A morph keeps what is typed, the focus and the scroll positions.
 * @param {Record<string, string>} parts
 */
async function show(parts) {
  const { htmx } = /** @type {Window & {htmx?: Htmx}} */ (window);
  const focused = document.activeElement?.id ?? "";
  document.dispatchEvent(new CustomEvent("cardtable:pushing"));
  for (const [id, text] of Object.entries(parts)) {
    const target = document.getElementById(id);
    if (target) await htmx?.swap({ sourceElement: target, target, text, swap: "outerMorph" });
  }
  // Some browsers drop the focus of an element that has moved, such as a row of a list.
  if (document.activeElement === document.body)
    document.getElementById(focused)?.focus({ preventScroll: true });
}

/**
 * Uneven, so that the pages of a server that has restarted do not all come at once.
 * @param {number} milliseconds
 */
const about = (milliseconds) => milliseconds * (0.5 + Math.random());

/** @param {boolean} isLost */
function showLost(isLost) {
  document.getElementById("out-of-touch")?.toggleAttribute("hidden", !isLost);
}

/**
 * Goes on until the server ends it, or the returned function is called.
 * @param {Follower} follower
 * @returns {() => void}
 */
export function follow(follower) {
  const { address, whileHidden, onParts, onLost = showLost, onOver } = follower;
  const { go = (to) => location.assign(to) } = follower;
  const listening = new AbortController();
  /** @type {EventSource | undefined} */
  let source;
  /** @type {string | null | undefined} */
  let followed;
  let showing = Promise.resolve();
  let timer = 0;
  let failures = 0; // streams that have ended since the last message

  const wanted = () => (document.hidden ? whileHidden?.() : address());

  /** @param {() => void} action @param {number} milliseconds */
  function next(action, milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  }

  function close() {
    source?.close();
    clearTimeout(timer);
  }

  function stop() {
    close();
    listening.abort();
  }

  function open() {
    close();
    followed = wanted();
    if (!followed) return;
    const url = new URL(followed, location.href);
    url.searchParams.set("lang", document.documentElement.lang);
    source = new EventSource(url);
    let isFirst = true;
    source.onmessage = ({ data }) => {
      /** @type {Message} */
      const message = JSON.parse(data);
      if (message.type === "notice") showNotice(message.text);
      else if (isFirst && message.type !== "over") showNotice("");
      isFirst = false;
      // A hidden page lets go after one message, which must not be only the notice.
      if (message.type !== "notice") hear(message);
    };
    // The server ends a stream to make its page come in again, so the first end is no loss.
    source.onerror = () => {
      if (source?.readyState === EventSource.CLOSED) serverAnswers(); // it was refused, perhaps for the passcode
      retry(failures > 0);
    };
    next(() => retry(true), SILENCE_MS);
  }

  /** @param {boolean} isLost */
  function retry(isLost) {
    close();
    if (isLost) onLost(true);
    next(open, about(Math.min(FIRST_RETRY_MS * 2 ** failures++, LONGEST_RETRY_MS)));
  }

  /** @param {Message} message */
  function hear(message) {
    const leaves = message.type === "go" || message.type === "reload";
    // Leaving with no network would end on the browser's own error page, which never tries again.
    if (leaves && !navigator.onLine) return retry(true);
    failures = 0;
    onLost(false);
    if (leaves || message.type === "over") stop();
    else listenOn();
    if (message.type === "parts") showing = showing.finally(() => show(message.parts).then(onParts));
    else if (message.type === "go") go(message.address);
    else if (message.type === "reload") location.reload();
    else if (message.type === "over") onOver?.(message.error);
  }

  // A browser has six connections to a site for all its tabs, so a hidden one lets go of its own.
  function listenOn() {
    if (document.hidden) {
      close();
      next(open, about(GLANCE_EVERY_MS));
    } else if (wanted() === followed) {
      next(() => retry(true), SILENCE_MS);
    } else {
      open();
    }
  }

  // A stream from before a phone slept may never speak again.
  const { signal } = listening;
  document.addEventListener("visibilitychange", open, { signal });
  addEventListener("online", open, { signal });
  addEventListener("pagehide", close, { signal });
  open();
  return stop;
}

// A page that comes back from the browser's history may have stopped following for good.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
