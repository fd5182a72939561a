// Tells a player who is looking elsewhere that the table wants them, and keeps a big screen awake.

import { isOn } from "../site/settings.js";
import { words } from "../site/words.js";

const CALLS = { turn: words.turn, request: words.request };
const title = document.title;
let called;
function callPlayer() {
  const { call } = document.getElementById("position").dataset;
  document.title = call ? `● ${CALLS[call]} · ${title}` : title;
  // Browsers allow neither before the first tap.
  if (call && call !== called && navigator.userActivation?.hasBeenActive !== false) {
    document.dispatchEvent(new CustomEvent("cardtable:sound", { detail: call }));
    if (isOn("buzz")) navigator.vibrate?.(120);
  }
  called = call;
}

document.addEventListener("cardtable:pushed", callPlayer);
callPlayer();
if (document.documentElement.hasAttribute("data-big")) import("../site/awake.js").then(({ keepAwake }) => keepAwake());
