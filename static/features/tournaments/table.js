// A tournament's table: when its match ends the page goes back to the standings, and a player on to their next table.

import { awaitCall, noteSatAt, startAwaiting } from "./seat.js";

const back = document.getElementById("to-tournament");
const room = location.pathname.split("/").at(-1);
const isOver = () => document.getElementById("facts").dataset.status === "finished";
const isSeated = () => "seated" in document.getElementById("facts").dataset;
const isBusy = () => document.querySelector("dialog[open], [data-talk-open], [data-past]") !== null;
let hasSeenPlay = false;
let isFollowing = false;
let leaving;

function leaveSoon() {
  leaving = setTimeout(() => (isBusy() ? leaveSoon() : location.replace(back.href)), 1000 * back.dataset.pause);
}

function look() {
  const isPlaying = isSeated() && !isOver();
  if (isPlaying) noteSatAt(room);
  if (isPlaying && !hasSeenPlay) startAwaiting(back.pathname);
  hasSeenPlay ||= !isOver();
  if (hasSeenPlay && isOver() && !leaving) leaveSoon();
  if (isPlaying || isFollowing || "big" in document.documentElement.dataset) return;
  isFollowing = true;
  awaitCall(`${back.pathname}/seat?`);
}

document.addEventListener("cardtable:pushed", look);
look();
