// Opening dialogs, and copying and sharing links.

import { copyText } from "../site/clipboard.js";
import { words } from "../site/words.js";
import { notify } from "./notices.js";

const messages = document.getElementById("messages");
const room = document.getElementById("room");
const rules = document.getElementById("rules");
const rulesInForce = () => document.getElementById("facts").dataset.rules;
const isSeated = () => "seated" in document.getElementById("facts").dataset;
let rulesShown = rulesInForce();
let wasSeated = isSeated();
let pressedOutside = false;

function isOutside({ target, clientX, clientY }) {
  if (!target.matches("dialog")) return false;
  const { left, right, top, bottom } = target.getBoundingClientRect();
  return clientX < left || clientX > right || clientY < top || clientY > bottom;
}

function open(dialog) {
  document.querySelector("dialog[open]")?.close();
  dialog.showModal();
  // Everything outside a modal dialog is covered, and silent to a screen reader.
  dialog.append(messages);
  dialog.dispatchEvent(new CustomEvent("cardtable:opened"));
}

async function copy(field) {
  field.select();
  notify((await copyText(field.value)) ? words.linkCopied : words.linkSelected);
}

document.addEventListener("pointerdown", (event) => (pressedOutside = isOutside(event)));
document.addEventListener("click", (event) => {
  const { target } = event;
  const { opens, focuses, copies, shares } = target.closest("button")?.dataset ?? {};
  if (opens) open(document.getElementById(opens));
  if (focuses) document.getElementById(focuses)?.focus();
  if (copies) copy(document.getElementById(copies));
  if (shares) navigator.share({ url: document.getElementById(shares).value }).catch(() => {});
  // A selection that is dragged out of a dialog, or into it, ends in a click on the dialog too.
  if (pressedOutside && isOutside(event)) target.close();
  if (target.closest("[data-closes]")) target.closest("dialog")?.close();
});

document.addEventListener("cardtable:pushed", () => {
  if (rules.open && rulesShown !== rulesInForce()) rules.dispatchEvent(new CustomEvent("cardtable:opened"));
  if (isSeated() && !wasSeated && document.getElementById("stage")) {
    document.getElementById("menu").close();
    notify(words.seated);
  }
  [rulesShown, wasSeated] = [rulesInForce(), isSeated()];
});

document.addEventListener("close", ({ target }) => target.contains(messages) && room.append(messages), true);
document.documentElement.toggleAttribute("data-can-share", "share" in navigator);
