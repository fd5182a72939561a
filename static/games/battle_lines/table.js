// Battle Lines' table: its fights, its deals and its card counting.

import { direct } from "../../js/table/clock.js";
import { flyFrom, mayMove, STEP } from "../../js/table/motion.js";
import { all, byId, onRedraw } from "../../js/table/page.js";
import { refreshTally } from "./tally.js";
import { actOut, where } from "./theatre.js";

const BETWEEN_CARDS_MS = 60;

/** @type {string | undefined} */
let hand;

/** @param {boolean} animate */
function showDeal(animate) {
  const now = byId("caption")?.dataset.hand;
  for (const end of animate && now !== hand ? ["near", "far"] : []) {
    for (const [slot, card] of all(`.side.${end} .spot .card`).entries()) {
      flyFrom(card, where(`${end}-deck`), { delay: BETWEEN_CARDS_MS * slot, opacity: 0 });
    }
    for (const band of mayMove() ? all(`.side.${end} .band`) : [])
      band.animate({ opacity: [0, 0, 0, 1] }, 2 * STEP);
  }
  hand = now;
}

direct(actOut);
onRedraw(showDeal);
onRedraw(refreshTally);
document.addEventListener("cardtable:picked", refreshTally);
