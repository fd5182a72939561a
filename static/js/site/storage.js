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
