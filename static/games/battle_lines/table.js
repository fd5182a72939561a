// Battle Lines' fights, acted out in order. The server's #fights is the standing picture; copies of it are
// played over the top, so a push never cuts one short, and a tap on a card skips to the end.

import { EASE, STEP, flyFrom, isWatched, mayMove, offsetTo, setActing } from "../../js/table/motion.js";
import { all, byId, isBigScreen, onClick, onRedraw, sound } from "../../js/table/page.js";

const BIG_SCREEN_HOLD = 2000;
const TICK = 40; // milliseconds
const FASTEST = 8;
const ENDS = ["near", "far"];
const DEAL = Symbol("deal");

let queue = [];
let showing = null; // whoever holds this token may go on acting
let acted = new Map(); // for each fight on show, how much of it has been queued
let hand;
let scoreOnShow = null; // while a fight is acted out: near and far

const where = (id) => byId(id)?.getBoundingClientRect();
const forces = (fight) => [fight.firstElementChild, fight.lastElementChild];
const kindsOf = (fight) => fight.dataset.kinds.split(" ");
const identity = (fight) => forces(fight).map((force) => force.firstElementChild.innerHTML).join();
const progress = (fight) => ({ clashes: kindsOf(fight).length, settled: !fight.matches("[data-open]") });
const backlog = () => queue.filter((scene) => scene !== DEAL).length;

function refreshTheatre(animate) {
  const fights = all("#fights .fight");
  const handNow = byId("caption")?.dataset.hand;
  const scenes = fights.flatMap((fight) => {
    const [was, now] = [acted.get(identity(fight)), progress(fight)];
    const unchanged = was?.clashes === now.clashes && was.settled === now.settled;
    return unchanged ? [] : [{ fight: fight.cloneNode(true), from: was?.clashes ?? 0 }];
  });
  // Behind a backlog a deal is not acted out: it would keep the lines out of sight for too long.
  if (handNow !== hand && queue.length <= 1 && mayMove()) {
    const attacks = scenes.filter(({ fight }) => kindsOf(fight)[0] === "attack");
    scenes.splice(attacks.length, 0, DEAL);
  }
  acted = new Map(fights.map((fight) => [identity(fight), progress(fight)]));
  hand = handNow;
  if (!hand || !animate || !isWatched()) return stop();
  queue.push(...scenes);
  if (!showing && queue.length) perform();
  holdBackDeal();
  showScore(scoreOnShow);
}

/** The next hand's lines are on the page already. They stay out of sight until the last fight is over. */
function holdBackDeal() {
  byId("stage")?.toggleAttribute("data-dealing", queue.includes(DEAL));
}

/** The score agrees with the fight on show. Without one, it is the server's again. */
function showScore(counts) {
  scoreOnShow = counts;
  const race = document.querySelector(".race");
  (counts ?? race?.dataset.counts.split(" "))?.forEach((count, side) => {
    all("b", race)[side].textContent = count;
    all("rect", race)[side].setAttribute("width", count);
    if (race.matches("[data-of-piles]")) byId(`${ENDS[side]}-pile`).querySelector("b").textContent = count;
  });
}

function stop() {
  queue = [];
  showing = null;
  byId("theatre")?.replaceChildren();
  showScore(null);
  holdBackDeal();
  setActing(false);
}

/** No fight is dropped. With more than one waiting, time runs faster until the screen has caught up. */
async function wait(pause) {
  for (let left = pause; left > 0; left -= TICK * Math.min(FASTEST, Math.max(1, 2 * backlog() - 1))) {
    await new Promise((resume) => setTimeout(resume, TICK));
  }
}

async function perform() {
  const token = (showing = {});
  setActing(true);
  while (queue.length) {
    const scene = queue.shift();
    holdBackDeal();
    for (const pause of scene === DEAL ? deal() : act(scene)) {
      await wait(pause);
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
  const race = fight.dataset.race.split(" ");
  const winner = ENDS.find((end) => fight.matches(`[data-winner=${end}]:not([data-open])`));
  byId("theatre").replaceChildren(fight);
  showScore(race.slice(0, 2));
  if (mayMove() || isBigScreen()) yield* clashes(fight, from);
  showScore(race.slice(2));
  if (winner) sound(winner === "far" && document.querySelector("[data-pick]") ? "yield" : "take");
  // Without motion, the latest fight needs no acting: it is the standing picture.
  if (isBigScreen()) yield BIG_SCREEN_HOLD;
  else if (mayMove() || queue.length) yield STEP * (mayMove() ? 1.2 : 3);
  if (fight.matches("[data-open]") || !mayMove()) return;
  takeCards(fight, winner);
  yield STEP;
}

function* clashes(fight, from) {
  const kinds = kindsOf(fight);
  const reason = fight.querySelector("b");
  const verdict = reason.textContent;
  const clash = (index) => forces(fight).map((force) => force.children[index]);
  for (let index = from; index < kinds.length; index++) clash(index).forEach((cards) => (cards.hidden = true));
  fight.classList.add("undecided");
  for (let index = from; index < kinds.length; index++) {
    reason.textContent = byId("theatre").dataset[kinds[index]] ?? byId("theatre").dataset.against;
    if (kinds[index] === "battle") yield STEP;
    clash(index).forEach((cards) => (cards.hidden = false));
    clash(index).forEach((cards, side) => enter(cards, ENDS[side], index ? "" : fight.dataset.slots));
    sound("lay");
    yield STEP * 1.2;
  }
  reason.textContent = verdict;
  fight.classList.remove("undecided");
}

function enter(cards, end, slots) {
  const own = slots.split(" ").filter((id) => id.startsWith(end));
  for (const [index, card] of [...cards.children].entries()) {
    flyFrom(card, where(own[index] ?? `${end}-deck`), { transform: "rotateY(90deg)" });
  }
}

function takeCards(fight, winner) {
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
