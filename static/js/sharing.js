// The Copy and Share buttons of a page that is no room.

import { copyText } from "./site/clipboard.js";

document.addEventListener("click", async ({ target }) => {
  const { copies, shares } = target.closest("button")?.dataset ?? {};
  const field = document.getElementById(copies ?? shares);
  if (shares) navigator.share({ text: field.value }).catch(() => {});
  if (!copies) return;
  field.select();
  const status = field.parentElement.querySelector("[data-copied]");
  status.textContent = (await copyText(field.value)) ? status.dataset.copied : "";
});

document.documentElement.toggleAttribute("data-can-share", "share" in navigator);
