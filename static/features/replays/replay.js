// Moving through a replay. Every control is a link or a form without this; here they swap the table in place.

import { copyText } from "../../js/site/clipboard.js";
import { filled, words } from "../../js/site/words.js";
import { present, skip, whenStill } from "../../js/table/clock.js";
import { byId, swapIn } from "../../js/table/page.js";

const PLAY_PAUSE = 1100; // milliseconds
const NOTICE_SHOWN = 6000;
const ADDRESS_DELAY = 200; // Safari refuses to change the address more often than a few times a second

const [replay, slider, eyes, play, notice] = ["replay", "slider", "eyes", "play", "notice"].map(byId);
const last = Number(slider.max);
const shown = () => Number(byId("transport").dataset.at);
const isPlaying = () => play.getAttribute("aria-pressed") === "true";

let wanted = null; // the latest wish. One request is out at a time, so a dragged slider never queues them.
let loading = false;
let failed = false;
let playTimer, noticeTimer, addressTimer;

function tell(text) {
  notice.replaceChildren(Object.assign(document.createElement("p"), { textContent: text }));
  clearNoticeSoon();
}

function clearNoticeSoon() {
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => notice.replaceChildren(), NOTICE_SHOWN);
}

function placeSlider(at) {
  slider.value = at;
  slider.setAttribute("aria-valuetext", filled(words.position, { at: slider.value, last }));
}

async function go(at, ask = false) {
  placeSlider(at);
  skip();
  wanted = { at: slider.valueAsNumber, as: eyes.value, ask };
  if (loading) return;
  loading = true;
  while (wanted) {
    const wish = wanted;
    wanted = null;
    await load(wish);
  }
  loading = false;
  if (failed) {
    placeSlider(shown());
    eyes.value = byId("transport").dataset.as;
  }
  setPlaying(isPlaying() && !failed && shown() < last);
}

async function load({ at, as, ask }) {
  const address = `${byId("transport").getAttribute("action")}?at=${at}&as=${as}${ask ? "&ask" : ""}`;
  // Only a step forward is acted out. Anything else would show a move that nobody made.
  document.documentElement.toggleAttribute("data-still", at !== shown() + 1);
  replay.setAttribute("aria-busy", ask);
  const html = await fetchPosition(`${address}&lang=${document.documentElement.lang}`);
  replay.removeAttribute("aria-busy");
  failed = html === null;
  if (failed) return;
  if (wanted) document.documentElement.toggleAttribute("data-still", true);
  await new Promise((shown) => present(html, () => swapIn(html, replay, "innerMorph").then(shown)));
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", address), ADDRESS_DELAY);
  if (ask) byId("advice").scrollIntoView({ block: "nearest" });
}

// A refusal comes as a whole page. Its sentence is told, and the table stays.
async function fetchPosition(address) {
  const response = await fetch(address, { headers: { "HX-Request": "true" } }).catch(() => null);
  const html = await response?.text().catch(() => null);
  if (html && response.ok) return html;
  const sentence = html && new DOMParser().parseFromString(html, "text/html").querySelector("[data-error]");
  tell(html ? (sentence?.textContent ?? words.failed) : words.unreachable);
  return null;
}

function setPlaying(on) {
  play.setAttribute("aria-pressed", on);
  clearTimeout(playTimer);
  if (on) playTimer = setTimeout(playOn, PLAY_PAUSE);
}

async function playOn() {
  await whenStill();
  if (document.hidden) setPlaying(false);
  if (isPlaying()) go(shown() + 1);
}

function stepTo(at, ask) {
  setPlaying(false);
  go(at, ask);
}

async function copyLink() {
  tell((await copyText(byId("permalink").href)) ? words.linkCopied : words.linkInAddressBar);
}

const ACTIONS = {
  "to-start": () => stepTo(0),
  back: () => stepTo(slider.valueAsNumber - 1),
  forward: () => stepTo(slider.valueAsNumber + 1),
  "to-end": () => stepTo(last),
  permalink: copyLink,
  play() {
    setPlaying(!isPlaying());
    if (isPlaying()) go(shown() < last ? shown() + 1 : 0);
  },
  "ask-bot"() {
    if (!loading && byId("ask-bot").hasAttribute("aria-disabled")) return tell(words.nobodyToMove);
    stepTo(slider.valueAsNumber, loading || !byId("advice").childElementCount);
  },
};

const KEYS = { Home: "to-start", ArrowLeft: "back", ArrowRight: "forward", End: "to-end", " ": "play", b: "ask-bot" };
// Where a key has a use of its own. Up and down are enough to change the point of view.
const KEPT_BY = { " ": "button, summary, select, dialog", ArrowLeft: "dialog", ArrowRight: "dialog" };

const isPlain = (event) => !(event.ctrlKey || event.metaKey || event.altKey || event.shiftKey);

document.addEventListener("click", (event) => {
  const action = ACTIONS[event.target.closest("a, button")?.id];
  if (!action || !isPlain(event)) return;
  event.preventDefault();
  action();
});

document.addEventListener("keydown", (event) => {
  // A letter counts in either case. On a keyboard with another alphabet, it is the key in the same place.
  const letter = /^[ -~]$/.test(event.key) ? event.key : event.code.replace("Key", "");
  const action = ACTIONS[KEYS[event.key] ?? KEYS[letter.toLowerCase()]];
  if (!action || !isPlain(event) || event.target.closest(KEPT_BY[event.key] ?? "select, dialog")) return;
  event.preventDefault();
  action();
});

slider.addEventListener("input", () => stepTo(slider.valueAsNumber));
eyes.addEventListener("change", () => go(slider.valueAsNumber));

play.hidden = false;
placeSlider(shown());
clearNoticeSoon();
