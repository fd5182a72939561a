// A reminder is a notification where that can be, and otherwise a message that its sender passes on.

import { copyText } from "../../js/site/clipboard.js";
import { notify } from "../../js/table/page.js";
import { post, sentences } from "./telling.js";

/** @param {HTMLElement} button */
export async function remind({ dataset }) {
  const url = location.origin + location.pathname;
  const { sent } = await post(`${url}/remind`, { member: dataset.remind ?? "" }).catch(() => ({}));
  if (sent) return notify(dataset.sent);
  const isShared = await navigator.share?.({ text: dataset.text, url }).then(
    () => true,
    ({ name }) => name === "AbortError",
  );
  if (!isShared) notify((await copyText(`${dataset.text} ${url}`)) ? sentences.copied : url);
}
