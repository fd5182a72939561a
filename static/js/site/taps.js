// A tap does one thing: the one that was meant. Two kinds are let fall before any other script hears of them.
// An echo is the second half of a double tap. A late tap was aimed at a control whose place another has just taken.

const ECHO_MS = 450;
const ECHO_PX = 24;
const LATE_MS = 500;
const CONTROLS = "a, button, summary, label";
const TAKES_EVERY_TAP = "textarea, select, input:not([type=checkbox]), [data-repeats]";

let lastTap = { at: -Infinity };
let layouts = []; // where the controls were before each recent push
let isStray = false;

const identity = (control) => control.id || control.control?.id || control;
const covers = ({ left, right, top, bottom }, x, y) => left <= x && x <= right && top <= y && y <= bottom;
const recentLayouts = () => layouts.filter(({ at }) => performance.now() - at < LATE_MS);

function isEcho({ clientX, clientY, timeStamp }) {
  return timeStamp - lastTap.at < ECHO_MS && Math.hypot(clientX - lastTap.x, clientY - lastTap.y) < ECHO_PX;
}

function isLate({ target, clientX, clientY }) {
  const control = target.closest(CONTROLS);
  if (!control || control.matches("[data-pick]")) return false; // a pick commits to nothing
  const wasAnother = ({ name, box }) => name !== identity(control) && covers(box, clientX, clientY);
  return recentLayouts().some(({ places }) => places.some(wasAnother));
}

function noteLayout() {
  const sheet = document.querySelector("dialog[open], [data-talk-open] #talk");
  const places = [...(sheet ?? document).querySelectorAll(CONTROLS)]
    .filter((control) => !control.matches('[aria-disabled="true"], [data-state="sent"], details:not([open]) > :not(summary) *'))
    .map((control) => ({ name: identity(control), box: control.getBoundingClientRect() }));
  layouts = [...recentLayouts(), { at: performance.now(), places }];
}

function judge(event) {
  isStray = !event.target.closest(TAKES_EVERY_TAP) && (isEcho(event) || isLate(event));
}

function letStrayFall(event) {
  if (event.detail === 0) return; // from a key or a script
  if (isStray) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (event.type === "click") {
    lastTap = { at: event.timeStamp, x: event.clientX, y: event.clientY };
    layouts = [];
  }
}

/** The click that ends the present gesture is no tap. */
export const spoilTap = () => (isStray = true);

document.addEventListener("cardtable:pushing", noteLayout);
addEventListener("pointerdown", judge, true);
addEventListener("mousedown", letStrayFall, true);
addEventListener("click", letStrayFall, true);
// A key that belongs to an input method is not for the page. Safari gives the last one only the code 229.
addEventListener("keydown", (event) => (event.isComposing || event.keyCode === 229) && event.stopImmediatePropagation(), true);
addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault(), true);
