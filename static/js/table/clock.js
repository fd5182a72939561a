// All that is on show belongs to one moment. A change to the page waits while the move that brings it is acted
// out on the table as it stands, and is then made at once: cards, score, sentence, odds and result together.

import { isWatched } from "./motion.js";

/** What an act yields at the moment that the page is to change. */
export const CHANGE = Symbol("change");

/**
 * An act yields the milliseconds between its steps. It is ended early by `return`.
 * @typedef {Generator<number | typeof CHANGE, void, void>} Act
 * @typedef {{ html: string, change: () => Promise<unknown>, arrivedAt: number }} Change
 */

const MOST_BEHIND_MS = 4000;
const RESULT_MS = 5000;

/** @type {Change[]} */
const waiting = [];
/** @type {(html: string) => Act | null} */
let director = () => null;
/** @type {Promise<void> | null} */
let running = null;
let isSkipping = false;
let resultSince = Infinity;
let wake = () => {};

/** @param {typeof director} actOut gives the act for a change, if it has one, from the page as it stands */
export function direct(actOut) {
  director = actOut;
}

export const whenStill = () => running ?? Promise.resolve();

/**
 * Resolves once this change, and all that came meanwhile, have been shown.
 * @param {string} html
 * @param {() => Promise<unknown>} change puts it on the page
 */
export function present(html, change) {
  waiting.push({ html, change, arrivedAt: performance.now() });
  wake();
  running ??= run();
  return running;
}

export function skip() {
  isSkipping = running !== null;
  wake();
}

async function run() {
  await Promise.resolve();
  for (let next = waiting.shift(); next; next = waiting.shift()) await perform(next).catch(reportError);
  running = null;
  isSkipping = false;
}

/** @param {string} html */
const isWholeScreen = (html) => html.includes('<hx-partial id="screen"');

/** @param {Change} change */
const actFor = ({ html }) => (isSkipping || !isWatched() || isWholeScreen(html) ? null : director(html));

/** @param {Change} next */
async function perform(next) {
  if (isWholeScreen(next.html)) await leaveResultUp();
  let isMade = false;
  for (const cue of actFor(next) ?? []) {
    if (cue === CHANGE) await make(next);
    else await pause(cue, next, isMade);
    isMade ||= cue === CHANGE;
    if (isSkipping) break;
  }
  if (!isMade) await make(next);
}

/** @param {Change} next */
async function make(next) {
  await next.change();
  resultSince = document.querySelector(".results.final")
    ? Math.min(resultSince, performance.now())
    : Infinity;
}

/** Someone at a big screen, or passing through, did not ask for the next match, so this result gets its time. */
async function leaveResultUp() {
  if (resultSince === Infinity || !document.querySelector("[data-big], [data-passing-through]")) return;
  const until = resultSince + RESULT_MS;
  while (performance.now() < until && !isSkipping) await sleepUntil(until);
}

/**
 * With another act waiting, time runs faster the further behind the screen is.
 * @param {number} milliseconds
 * @param {Change} current
 * @param {boolean} isMade what needs no acting, such as the odds, can then follow at once
 */
async function pause(milliseconds, current, isMade) {
  const start = performance.now();
  const share = Math.max(0, 0.7 * (1 - (start - current.arrivedAt) / MOST_BEHIND_MS));
  const end = () => start + milliseconds * (waiting.some(actFor) ? share : 1);
  do {
    while (isMade && waiting[0] && !isWholeScreen(waiting[0].html) && !actFor(waiting[0])) {
      await make(/** @type {Change} */ (waiting.shift()));
    }
    await sleepUntil(end());
  } while (performance.now() < end() && !isSkipping);
}

/** @param {number} moment */
function sleepUntil(moment) {
  return new Promise((resume) => {
    wake = () => resume(null);
    setTimeout(wake, isSkipping ? 0 : moment - performance.now());
  });
}

// A tap or a key goes straight to the present, so that no animation is ever in its way.
for (const name of ["pointerdown", "keydown"]) {
  addEventListener(
    name,
    ({ target }) => target instanceof Element && target.closest("#stage") && skip(),
    true,
  );
}

document.addEventListener("visibilitychange", () => {
  document.documentElement.toggleAttribute("data-unseen", document.hidden);
  if (document.hidden) skip();
});
document.documentElement.toggleAttribute("data-unseen", document.hidden);
