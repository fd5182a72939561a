// Moving through a replay. Every control is a link or a form without this; here they swap the table in place.

import { copyText } from "../../js/site/clipboard.js";
import { filled, words } from "../../js/site/words.js";
import { isActing } from "../../js/table/motion.js";
import { byId } from "../../js/table/page.js";

const PLAY_PAUSE = 1100; // milliseconds
const AFTER_ACTING = 300;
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
  document.dispatchEvent(new CustomEvent("cardtable:skip"));
  failed = false;
  replay.setAttribute("aria-busy", ask);
  await htmx.ajax("GET", `${address}&lang=${document.documentElement.lang}`, { source: replay, target: replay, swap: "innerMorph" });
  replay.removeAttribute("aria-busy");
  if (failed) return;
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", address), ADDRESS_DELAY);
  if (ask) byId("advice").scrollIntoView({ block: "nearest" });
}

function setPlaying(on) {
  play.setAttribute("aria-pressed", on);
  clearTimeout(playTimer);
  if (on) playTimer = setTimeout(playOn, PLAY_PAUSE);
}

function playOn() {
  if (document.hidden) return setPlaying(false);
  if (isActing()) playTimer = setTimeout(playOn, AFTER_ACTING);
  else go(shown() + 1);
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

// A refusal comes as a whole page. Its sentence is told, and the table stays.
replay.addEventListener("htmx:after:request", (event) => {
  const { response, text } = event.detail.ctx;
  if (response.status < 400) return;
  event.preventDefault();
  failed = true;
  const sentence = new DOMParser().parseFromString(text, "text/html").querySelector("[data-error]");
  tell(sentence?.textContent ?? words.failed);
});

replay.addEventListener("htmx:error", () => {
  failed = true;
  tell(words.unreachable);
});

play.hidden = false;
placeSlider(shown());
clearNoticeSoon();
