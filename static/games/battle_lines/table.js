// Battle Lines' fights, acted out in order. The server's #fights is the standing picture; copies of it are
// played over the top, so a push never cuts one short, and a tap on a card skips to the end.

import { EASE, STEP, flyFrom, mayMove, offsetTo, setActing } from "../../js/table/motion.js";
import { all, byId, isBigScreen, onClick, onRedraw } from "../../js/table/page.js";

const BIG_SCREEN_HOLD = 2000;
const LONGEST_QUEUE = 4;
const ENDS = ["near", "far"];
const DEAL = Symbol("deal");

let queue = [];
let showing = null; // whoever holds this token may go on acting
let acted = new Map(); // for each fight on show, how much of it has been queued
let hand = "";

const where = (id) => byId(id)?.getBoundingClientRect();
const forces = (fight) => [fight.firstElementChild, fight.lastElementChild];
const kindsOf = (fight) => fight.dataset.kinds.split(" ");
const identity = (fight) => forces(fight).map((force) => force.firstElementChild.innerHTML).join();
const progress = (fight) => ({ clashes: kindsOf(fight).length, settled: !fight.matches(".open") });

function refreshTheatre(animate) {
  const fights = all("#fights .fight");
  const handNow = byId("fights") ? byId("caption").textContent : "";
  const scenes = fights.flatMap((fight) => {
    const [was, now] = [acted.get(identity(fight)), progress(fight)];
    const unchanged = was?.clashes === now.clashes && was.settled === now.settled;
    return unchanged ? [] : [{ fight: fight.cloneNode(true), from: was?.clashes ?? 0 }];
  });
  // Behind a backlog a deal is not acted out: it would keep the lines out of sight for too long.
  if (handNow && handNow !== hand && queue.length <= 1) {
    const attacks = scenes.filter(({ fight }) => kindsOf(fight)[0] === "attack");
    scenes.splice(attacks.length, 0, DEAL);
  }
  acted = new Map(fights.map((fight) => [identity(fight), progress(fight)]));
  hand = handNow;
  if (!handNow) return stop();
  if (!animate || !(mayMove() || isBigScreen())) return;
  queue = [...queue, ...scenes].slice(-LONGEST_QUEUE);
  if (!showing && queue.length) perform();
  holdBackDeal();
}

/** The next hand's lines are on the page already. They stay out of sight until the last fight is over. */
function holdBackDeal() {
  byId("stage")?.toggleAttribute("data-dealing", queue.includes(DEAL));
}

function stop() {
  queue = [];
  showing = null;
  byId("theatre")?.replaceChildren();
  setActing(false);
  holdBackDeal();
}

async function perform() {
  const token = (showing = {});
  setActing(true);
  while (queue.length) {
    const scene = queue.shift();
    holdBackDeal();
    for (const pause of scene === DEAL ? deal() : act(scene)) {
      const hurry = queue.length > 2 && !isBigScreen() ? 0.5 : 1;
      await new Promise((resume) => setTimeout(resume, pause * hurry));
      if (showing !== token) return;
    }
  }
  stop();
}

// A scene is a generator of the pauses between its steps.

function* deal() {
  byId("theatre").replaceChildren(document.createElement("span"));
  for (const end of ENDS) {
    for (const [slot, card] of all(`.side.${end} .spot:not(.vacant)`).entries()) {
      flyFrom(card, where(`${end}-deck`), { delay: 60 * slot, opacity: 0 });
    }
  }
  yield STEP;
}

function* act({ fight, from }) {
  const kinds = kindsOf(fight);
  const reason = fight.querySelector("b");
  const verdict = reason.textContent;
  const clash = (index) => forces(fight).map((force) => force.children[index]);
  for (let index = from; index < kinds.length; index++) clash(index).forEach((cards) => (cards.hidden = true));
  fight.classList.add("undecided");
  byId("theatre").replaceChildren(fight);

  for (let index = from; index < kinds.length; index++) {
    reason.textContent = { battle: "A tie: battle!", ace: "Ace in the hole!" }[kinds[index]] ?? "against";
    if (kinds[index] === "battle") yield STEP;
    clash(index).forEach((cards) => (cards.hidden = false));
    clash(index).forEach((cards, side) => enter(cards, ENDS[side], index ? "" : fight.dataset.slots));
    yield STEP * 1.2;
  }
  reason.textContent = verdict;
  fight.classList.remove("undecided");
  yield isBigScreen() ? BIG_SCREEN_HOLD : STEP * 1.2;
  if (fight.matches(".open") || !mayMove()) return;
  takeCards(fight);
  yield STEP;
}

function enter(cards, end, slots) {
  const own = slots.split(" ").filter((id) => id.startsWith(end));
  for (const [index, card] of [...cards.children].entries()) {
    flyFrom(card, where(own[index] ?? `${end}-deck`), { transform: "rotateY(90deg)" });
  }
}

function takeCards(fight) {
  const winner = ENDS.find((end) => fight.matches(`.${end}-wins`));
  for (const [side, force] of forces(fight).entries()) {
    for (const card of all(".card", force)) {
      const away = { ...offsetTo(card, where(`${winner ?? ENDS[side]}-pile`)), opacity: 0.2 };
      card.animate([away], { duration: STEP, easing: EASE, fill: "forwards" });
    }
  }
}

onClick("[data-pick], [data-target]", stop);
document.addEventListener("cardtable:skip", stop);
onRedraw(refreshTheatre);
