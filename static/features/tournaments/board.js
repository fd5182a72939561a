// A tournament's page. Only the parts that have changed are sent, and what is being typed stays.

import { keepAwake } from "../../js/site/awake.js";
import { follow } from "../../js/site/following.js";
import { offerName } from "../../js/site/settings.js";
import { remember } from "../../js/site/storage.js";
import { goToTable, noteSatAt, startAwaiting, stopAwaiting, withLastTable } from "./seat.js";

const SCROLL_PAUSE_MS = 6000;
const NOTICE_MS = 30_000;
const board = document.getElementById("board");
const isProjector = "big" in document.documentElement.dataset;
const firstSeen = new Map();
let { stage } = document.getElementById("heading").dataset;

function takeInParts() {
  const latest = document.getElementById("heading").dataset.stage;
  // A refusal was about the tournament as it stood then.
  if (latest !== stage) document.querySelector("#refused:not([data-error=name_taken])")?.remove();
  stage = latest;
  settle();
}

function settle() {
  offerName();
  hideOldNotices();
  if (document.querySelector("#own[data-awaits]")) startAwaiting(location.pathname);
  if (document.querySelector("#own[data-claims]")) noteSatAt(""); // a place that is given back leads to its table again
  document.getElementById(`entrant-${document.getElementById("own")?.dataset.entrant}`)?.setAttribute("aria-current", "true");
  for (const list of isProjector ? board.querySelectorAll("#standings, #tables") : []) list.tabIndex = 0;
}

function hideOldNotices() {
  for (const notice of board.querySelectorAll("[data-fades]")) {
    if (!firstSeen.has(notice.id)) firstSeen.set(notice.id, Date.now());
    const left = firstSeen.get(notice.id) + NOTICE_MS - Date.now();
    notice.hidden = left <= 0; // a morph has shown it again
    if (left > 0) setTimeout(() => (notice.hidden = true), left);
  }
}

// Nobody is at a projector to scroll it.
function turnPages() {
  for (const list of board.querySelectorAll("#standings:not(:hover), #tables:not(:hover)")) {
    const isAtEnd = list.scrollTop + list.clientHeight >= list.scrollHeight - 2;
    list.scrollTop = isAtEnd ? 0 : list.scrollTop + 0.85 * list.clientHeight;
  }
}

const nameField = document.getElementById("entrant-name");
if (nameField && board.dataset.typedName) nameField.value = board.dataset.typedName;
board.addEventListener("submit", ({ target }) => target.elements.name?.value && remember("name", target.elements.name.value.trim()));
history.replaceState(null, "", board.dataset.page); // a refused form is answered with this page
if (isProjector) setInterval(turnPages, SCROLL_PAUSE_MS);
keepAwake(); // a phone that has gone dark would not go to its table
settle();
follow({
  address: () => withLastTable(board.dataset.news),
  whileHidden: () => (document.querySelector("#own:is([data-entrant], [data-claims])") ? withLastTable(board.dataset.seat) : null),
  onParts: takeInParts,
  onOver: stopAwaiting,
  go: goToTable,
});
