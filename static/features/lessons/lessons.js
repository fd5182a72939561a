// In a lesson, the other seats move when this page says so. In a lobby, only lessons that are new here are offered.

import { whenStill } from "../../js/table/clock.js";
import { hasRead, markRead } from "../../js/table/hints.js";
import { all, byId } from "../../js/table/page.js";

const TIME_TO_LOOK_MS = 900;

/** @type {number | undefined} */
let timer;

/** @param {HTMLElement | null} element */
const topicsOf = (element) => element?.dataset.teaches?.split(" ").filter(Boolean) ?? [];

async function refresh() {
  for (const offer of all("#lessons-on-offer > *")) offer.hidden = topicsOf(offer).every(hasRead);
  topicsOf(byId("guide")).forEach(markRead);
  await whenStill();
  clearTimeout(timer);
  timer = setTimeout(() => byId("lesson-goes-on")?.click(), TIME_TO_LOOK_MS);
}

document.addEventListener("cardtable:pushed", refresh);
refresh();
