// Forms that lead to another page: each is sent once, and only if the browser will keep who sent it.

const GIVEN_UP_MS = 10_000;
const { home, checksCookie } = document.body.dataset;
const cookieWarning = document.getElementById("no-cookies");
let sentAt = -Infinity;

async function checkCookie() {
  // Only the server can tell: scripts cannot read the cookie, and a browser that drops it need not say so.
  const answer = await fetch(`${home}ping`).then((response) => response.json()).catch(() => ({}));
  cookieWarning.hidden = answer.cookie !== false;
}

function requireCookie(event) {
  if (cookieWarning.hidden || !event.target.matches("[data-needs-cookie]")) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  cookieWarning.focus();
}

function sendOnce(event) {
  if (event.defaultPrevented || event.target.method !== "post") return;
  if (event.timeStamp - sentAt < GIVEN_UP_MS) return event.preventDefault();
  sentAt = event.timeStamp;
  event.submitter?.setAttribute("data-state", "sent");
}

function takeFormsAgain() {
  sentAt = -Infinity;
  for (const button of document.querySelectorAll('form [data-state="sent"]')) delete button.dataset.state;
}

// A private code leaves the address bar at once, where it could be shared by mistake. A reload still finds it.
function takeCodeFromFragment() {
  const field = document.querySelector("[data-from-fragment]");
  if (!field) return;
  field.value = location.hash.slice(1) || (history.state?.code ?? "");
  history.replaceState({ code: field.value }, "", location.pathname);
}

addEventListener("submit", requireCookie, true);
addEventListener("submit", sendOnce);
addEventListener("pageshow", takeFormsAgain);
addEventListener("hashchange", takeCodeFromFragment);
document.addEventListener("click", ({ target }) => target.closest("[data-reloads]") && location.reload());
takeCodeFromFragment();
if (checksCookie !== undefined) checkCookie();
