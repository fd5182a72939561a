// Parachute's table: the sky is laid out, and cards are flown to their places in it.

import { mayMove } from "../../js/table/motion.js";
import { byId, onRedraw } from "../../js/table/page.js";
import { showChanges } from "./flights.js";
import "./open_hands.js";
import "./talk.js";
import { arrange } from "./sky.js";

const resizes = new ResizeObserver(() => byId("sky") && arrange());

/** @type {HTMLElement | null} */
let watched = null;

/** @param {boolean} animate */
function refresh(animate) {
  const sky = byId("sky");
  if (sky !== watched) {
    resizes.disconnect();
    if (sky) resizes.observe(sky);
    watched = sky;
  }
  if (sky) arrange();
  if (sky && animate) showChanges(mayMove());
}

onRedraw(refresh);
