// The site's notice. Once it is closed, it stays away in this tab until it says something else.

const KEY = "closed-notice";
const notice = /** @type {HTMLElement} */ (document.getElementById("site-notice"));
let closed = "";

function words() {
  return /** @type {HTMLElement} */ (notice.firstElementChild);
}
function settle() {
  notice.hidden = words().textContent === closed;
}

/** @param {string} text */
export function showNotice(text) {
  if (words().textContent !== text) words().textContent = text;
  settle();
}

/** @param {(storage: Storage) => void} use */
function withStorage(use) {
  try {
    use(sessionStorage);
  } catch {
    // A browser that blocks cookies blocks this too, and then only this page remembers.
  }
}

notice.querySelector("button")?.addEventListener("click", () => {
  closed = words().textContent ?? "";
  withStorage((storage) => storage.setItem(KEY, closed));
  settle();
});
document.addEventListener("cardtable:pushed", settle);
withStorage((storage) => {
  closed = storage.getItem(KEY) ?? "";
});
settle();
