// What every page needs: the remembered name, this device's settings, and a few small conveniences.

const page = document.documentElement;

// Storage can be forbidden, as in some private windows. Then nothing is remembered.
export function recall(key) {
  try {
    return localStorage.getItem(`cardtable:${key}`);
  } catch {
    return null;
  }
}

function remember(key, value) {
  try {
    localStorage.setItem(`cardtable:${key}`, value);
  } catch {}
}

const offered = new WeakSet();

export function offerName() {
  for (const field of document.querySelectorAll('input[name="name"]')) {
    if (!offered.has(field)) field.value ||= recall("name") ?? "";
    offered.add(field);
  }
}

// A name is remembered once the table has taken it, so that a refused one is not offered again.
export const rememberName = (name) => remember("name", name);

function applySettings() {
  page.toggleAttribute("data-four-colour", recall("four-colour") === "true");
  for (const box of document.querySelectorAll("[data-setting]")) box.checked = recall(box.dataset.setting) === "true";
}

document.addEventListener("change", ({ target }) => {
  if (!target.dataset.setting) return;
  remember(target.dataset.setting, target.checked);
  applySettings();
});

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-reloads]")) location.reload();
});

// A private code leaves the address bar at once, where it could be copied and shared by mistake.
function takeCodeFromFragment() {
  const field = document.querySelector("[data-from-fragment]");
  if (!field || !location.hash) return;
  field.value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
}

addEventListener("hashchange", takeCodeFromFragment);
takeCodeFromFragment();
applySettings();
offerName();
