// Opening dialogs, and copying and sharing links.

import { notify } from "./notices.js";

const messages = document.getElementById("messages");
const room = document.getElementById("room");

function open(dialog) {
  document.querySelector("dialog[open]")?.close();
  dialog.showModal();
  // Everything outside a modal dialog is covered, and silent to a screen reader.
  dialog.append(messages);
  dialog.dispatchEvent(new CustomEvent("cardtable:opened"));
}

async function copy(field) {
  field.select();
  // The clipboard API needs HTTPS, which a server on a home network does not have.
  const copied = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
  notify(copied || document.execCommand("copy") ? "Link copied." : "The link is selected. Copy it from there.");
}

document.addEventListener("click", ({ target, clientX, clientY }) => {
  const { opens, copies, shares } = target.closest("button")?.dataset ?? {};
  if (opens) open(document.getElementById(opens));
  if (copies) copy(document.getElementById(copies));
  if (shares) navigator.share({ url: document.getElementById(shares).value }).catch(() => {});
  if (target.matches("#room > dialog")) {
    const { left, right, top, bottom } = target.getBoundingClientRect();
    if (clientX < left || clientX > right || clientY < top || clientY > bottom) target.close();
  }
  if (target.closest("#forfeit, #abandon, [id^='bot-for-']")) target.closest("dialog").close();
});

document.addEventListener("close", ({ target }) => target.contains(messages) && room.append(messages), true);
document.documentElement.toggleAttribute("data-can-share", "share" in navigator);
