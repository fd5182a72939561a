// Watch TV: while a match has ended or stalled, the page follows what is on.

import { follow } from "../../js/site/following.js";

const STALLED = ":root:not([data-past]) :is(#facts:not([data-status=playing]), #holdups[data-held-up])";
const LOOK_EVERY_MS = 250;
const STAYING = "dialog[open], [data-talk-open], #why-watching[data-telling], #facts[data-seated]";

const pauseSeconds = Number(document.getElementById("room")?.dataset.tv);
const big = "big" in document.documentElement.dataset ? "&big" : "";
const address = () =>
  `${document.body.dataset.home}tv/next?watching=${location.pathname.split("/").at(-1)}${big}`;
const isStalled = () => document.querySelector(STALLED) !== null;
const mayLeave = () => isStalled() && !document.querySelector(STAYING);
let stalledSince = Infinity;
/** @type {(() => void) | undefined} */
let stop;

function stay() {
  stop?.();
  stop = undefined;
}

/** @param {string} next */
const moveOn = (next) => (mayLeave() ? location.replace(next) : stay());

function look() {
  stalledSince = isStalled() ? Math.min(stalledSince, performance.now()) : Infinity;
  const hasBeenSeen = performance.now() - stalledSince >= 1000 * pauseSeconds;
  if (hasBeenSeen && mayLeave()) stop ??= follow({ address, whileHidden: address, go: moveOn });
  else stay();
}

setInterval(look, LOOK_EVERY_MS);
