// A tournament's page. Only the parts that have changed are replaced, so what is being typed stays.

import { offerName } from "../../js/site/settings.js";
import { remember } from "../../js/site/storage.js";
import { follow, noteSatAt, startAwaiting } from "./following.js";

const SCROLL_PAUSE_MS = 6000;
const NOTICE_MS = 30_000;
const board = document.getElementById("board");
const isProjector = "big" in document.documentElement.dataset;
const written = new Map([...board.children].map((part) => [part.id, part.outerHTML]));
const firstSeen = new Map();
let { edition } = board.dataset;

function hear(html, headers) {
  edition = headers.get("X-Edition");
  const stage = document.getElementById("stage-of-play").textContent;
  const entrants = document.querySelectorAll("#standings li").length;
  const focused = document.activeElement.id;
  document.dispatchEvent(new CustomEvent("cardtable:pushing"));
  for (const part of [...new DOMParser().parseFromString(html, "text/html").body.children]) {
    if (written.get(part.id) === part.outerHTML) continue;
    written.set(part.id, part.outerHTML);
    const old = document.getElementById(part.id);
    const { scrollTop } = old;
    old.replaceWith(part);
    part.scrollTop = scrollTop;
  }
  // A refusal was about the tournament as it stood then.
  if (stage !== document.getElementById("stage-of-play").textContent || entrants !== document.querySelectorAll("#standings li").length) {
    document.querySelector("#refused:not([data-error=name_taken])")?.remove();
  }
  if (document.activeElement === document.body) document.getElementById(focused)?.focus({ preventScroll: true });
  settle();
}

function settle() {
  offerName();
  hideOldNotices();
  if (document.querySelector("#own[data-awaits]")) startAwaiting(location.pathname);
  if (document.getElementById("claim-number")) noteSatAt(""); // a place that is given back leads to its table again
  document.getElementById(`entrant-${document.getElementById("own")?.dataset.entrant}`)?.setAttribute("aria-current", "true");
  for (const list of isProjector ? board.querySelectorAll("#standings, #tables") : []) list.tabIndex = 0;
}

function hideOldNotices() {
  for (const notice of board.querySelectorAll(".restored")) {
    if (!firstSeen.has(notice.id)) firstSeen.set(notice.id, Date.now());
    setTimeout(() => (notice.hidden = true), firstSeen.get(notice.id) + NOTICE_MS - Date.now());
  }
}

// Nobody is at a projector to scroll it.
function turnPages() {
  for (const list of board.querySelectorAll("#standings:not(:hover), #tables:not(:hover)")) {
    const isAtEnd = list.scrollTop + list.clientHeight >= list.scrollHeight - 2;
    list.scrollTop = isAtEnd ? 0 : list.scrollTop + 0.85 * list.clientHeight;
  }
}

// A phone that has gone dark would not go to its table.
const keepAwake = () => document.hidden || navigator.wakeLock?.request().catch(() => {});

const nameField = document.getElementById("entrant-name");
if (nameField && board.dataset.typedName) nameField.value = board.dataset.typedName;
board.addEventListener("submit", ({ target }) => target.elements.name?.value && remember("name", target.elements.name.value.trim()));
history.replaceState(null, "", board.dataset.page); // a refused form is answered with this page
if (isProjector) setInterval(turnPages, SCROLL_PAUSE_MS);
document.addEventListener("visibilitychange", keepAwake);
keepAwake();
settle();
follow(() => `${board.dataset.news}&seen=${edition}`, hear, (isHeard) => (document.getElementById("out-of-touch").hidden = isHeard));
