// A move is two taps: a card, then a target. The prompt's offers say which cards go with which targets.

import { words } from "../site/words.js";
import { mayMove, shift } from "./motion.js";
import { holdTap, onItsWay, send } from "./outbox.js";
import { all, byId, isShown, notify, onClick, rewordPrompt } from "./page.js";

let offers = [];
let picked = []; // ids, oldest first
let pickedFor = ""; // the move that they were picked for
let mode = "";
let lastWhy; // as the prompt gave it
const inForce = () => offers.filter((offer) => offer.mode === mode);
const holds = (offer, ids) => ids.length <= offer.most && ids.every((id) => offer.picks.includes(id));
const offerFor = (ids) => inForce().find((offer) => holds(offer, ids));

/** The offer in hand. One that takes any number of cards is in hand before the first is picked. */
function current() {
  return picked.length ? offerFor(picked) : inForce().find((offer) => offer.least === 0);
}

const targets = (offer = current()) => (offer && picked.length >= offer.least ? offer.targets : []);

export function refreshSelection() {
  const written = JSON.parse(byId("prompt")?.dataset.offers ?? "[]");
  offers = written.map((offer) => ({ least: 1, most: 1, mode: "", ...offer }));
  if (!inForce().length) mode = "";
  const why = byId("prompt")?.dataset.why;
  if (why !== lastWhy) document.dispatchEvent(new CustomEvent("cardtable:outdated", { detail: lastWhy }));
  lastWhy = why;
  if (offerFor(picked)?.move !== pickedFor) picked = [];
  choose(picked);
}

function choose(ids) {
  const [first, ...others] = inForce();
  picked = !ids.length && first?.forced && !others.length && !onItsWay() ? first.picks : ids;
  pickedFor = current()?.move;
  draw();
}

function draw() {
  const offer = current();
  const marked = targets(offer);
  const sending = onItsWay();
  for (const button of all("#stage [data-pick]")) {
    const playable = Boolean(offerFor([button.id]));
    const [chosen, sent] = [picked, sending?.picks].map((ids) => Boolean(ids?.includes(button.id)));
    button.dataset.state = sent ? "sent" : chosen ? "picked" : playable ? "playable" : offers.length ? "idle" : "";
    if (!button.matches(".dragged")) sendToward(button, sent && byId(sending.button));
    if (button.dataset.send) continue; // for now a tap on it does something else
    button.setAttribute("aria-pressed", chosen);
    button.setAttribute("aria-disabled", !playable);
  }
  for (const button of all("#stage [data-target]")) {
    const open = marked.includes(button.id);
    const sent = button.id === sending?.button;
    button.dataset.state = sent ? "sent" : open ? "target" : marked.some(isCard) ? "idle" : "";
    button.setAttribute("aria-disabled", !open);
    button.tabIndex = open ? 0 : -1;
  }
  for (const { mode: id, targets: ids } of offers) {
    if (id) byId(id).setAttribute("aria-pressed", id === mode);
    for (const each of ids.filter((target) => !isCard(target))) {
      byId(each).setAttribute("aria-disabled", !marked.includes(each));
    }
  }
  rewordPrompt("span", offer?.say[picked.length - 1]?.replace("{cards}", pickedRanks()));
  byId("stage")?.setAttribute("data-move", inForce()[0]?.move ?? "");
  document.dispatchEvent(new CustomEvent("cardtable:picked"));
}

const isCard = (id) => byId(id).matches("[data-target]");

function sendToward(card, target) {
  if (!target || !isCard(target.id) || !mayMove()) return shift(card);
  if (card.dataset.heading === target.id) return;
  const [from, to] = [card, target].map((each) => each.getBoundingClientRect());
  const [across, down] = getComputedStyle(card).translate.split(" ").map((length) => parseFloat(length) || 0);
  shift(card, to.x - from.x + across, to.y - from.y + (down ?? 0) + to.height / 4);
  card.dataset.heading = target.id;
}

function pickedRanks() {
  const ranks = picked.map((id) => byId(id).querySelector(".card").textContent);
  return new Intl.ListFormat(words.locale).format(ranks.map((rank) => words.ranks[rank] ?? rank));
}

function whyNot(otherwise) {
  notify(byId("prompt").dataset.why ?? otherwise);
}

export const pickedCards = () => picked.map(byId);

/** A drag that has played nothing leaves picked what was picked before it. */
export function pickAgain(cards) {
  const ids = cards.map(({ id }) => id);
  if (!onItsWay()) choose(offerFor(ids) ? ids : []);
}

export function pick(button, byKeyboard) {
  const { id } = button;
  if (onItsWay()?.picks.includes(id) || button.dataset.send) return;
  if (!offerFor([id])) return whyNot(button.dataset.why ?? inForce()[0]?.why ?? words.cannotBePlayed);
  if (picked.includes(id)) choose(picked.filter((other) => other !== id));
  else choose([[...picked, id], [...picked.slice(1), id], [id]].find(offerFor));
  const offer = current();
  const isComplete = offer && picked.length >= Math.min(offer.most, offer.picks.length);
  if (byKeyboard && isComplete) targets().map(byId).find(isShown)?.focus();
}

function playOn(target) {
  if (holdTap(target)) return;
  const offer = current();
  if (!targets(offer).includes(target.id)) {
    const unpicked = inForce()[0]?.least > 1 ? byId("prompt").querySelector("span").textContent : undefined;
    const advice = offers.length ? words.pickFirst : words.nothingToPlay;
    return whyNot(unpicked ?? offer?.why ?? advice);
  }
  const message = { move: offer.move, [offer.field]: picked.map((id) => byId(id).value) };
  if (target.name) message[target.name] = target.value;
  const cards = picked;
  picked = [];
  send([message], target, cards);
  draw();
}

// Cards that did not go through are back in the hand, and still picked.
document.addEventListener("cardtable:settled", ({ detail: returned }) => {
  const goBack = returned.length > 0 && offerFor(returned);
  if (!goBack && !picked.length) mode = "";
  choose(goBack ? returned : picked);
});

onClick("[data-pick]", (button, event) => pick(button, event.detail === 0));
onClick("[data-target]", playOn);
onClick(".actions button:not([data-send], [data-why], [data-reopens], [aria-controls])", (button) => {
  if (!offers.some((offer) => offer.mode === button.id)) return playOn(button);
  mode = mode ? "" : button.id;
  choose([]);
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || !event.target.closest?.("#stage") || event.target.closest("dialog")) return;
  const last = picked.at(-1);
  mode = "";
  choose([]);
  if (last) byId(last).focus();
});
