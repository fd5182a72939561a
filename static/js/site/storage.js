// What this device remembers. A browser may refuse storage, and a choice then lasts as long as the page.

const unsaved = new Map();
export function recall(name) {
  try {
    return localStorage.getItem(`cardtable:${name}`) ?? unsaved.get(name);
  } catch {
    return unsaved.get(name);
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(`cardtable:${name}`, value);
  } catch {
    unsaved.set(name, String(value));
  }
}
function forgetAll() {
  try {
    for (const key of Object.keys(localStorage)) if (key.startsWith("cardtable:")) localStorage.removeItem(key);
  } catch {
    unsaved.clear();
  }
}

// The server marks each page of a device that has been signed out or forgotten, with a value that is new each time.
const { afresh } = document.body.dataset;
if (afresh && recall("afresh") !== afresh) {
  forgetAll();
  remember("afresh", afresh);
}
