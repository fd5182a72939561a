// Being called to one's next table, on whichever page one is.

import { follow } from "../../js/site/following.js";
import { recall, remember } from "../../js/site/storage.js";

const EVENING_MS = 6 * 60 * 60 * 1000;

/**
 * A phone goes to each of its tables by itself, once. After that its owner may look elsewhere.
 * @param {string} room
 */
export const noteSatAt = (room) => remember("table", room);

/**
 * Note the tournament in which this device has rounds to come.
 * @param {string} page The path of its page.
 */
export const startAwaiting = (page) => remember("tournament", `${Date.now() + EVENING_MS} ${page}`);
export const stopAwaiting = () => remember("tournament", "");

/** @returns {string | null} */
export function awaited() {
  const [until, page] = (recall("tournament") ?? "").split(" ");
  return Date.now() < Number(until) ? page : null;
}

/** @param {string} address One that has a query already. */
export const withLastTable = (address) => `${address}&sat_at=${recall("table") ?? ""}`;

/** @param {string} address */
export function goToTable(address) {
  noteSatAt(address.slice(address.lastIndexOf("/") + 1));
  location.assign(address);
}

/**
 * For a page that wants no news of the tournament but the call, which it gets even while it is hidden.
 * @param {string} seat The stream's address.
 * @param {() => void} [onOver]
 */
export function awaitCall(seat, onOver) {
  const address = () => withLastTable(seat);
  follow({
    address,
    whileHidden: address,
    go: goToTable,
    onOver() {
      stopAwaiting();
      onOver?.();
    },
  });
}
