// Turning this device's notifications on and off.

import { remember } from "../../js/site/storage.js";
import { explain, post, sentences } from "./telling.js";

const { home } = document.body.dataset;
const page = document.documentElement;

function whyImpossible() {
  if (!isSecureContext) return sentences.insecure;
  return "standalone" in navigator && !navigator.standalone ? sentences.homeScreen : sentences.unsupported;
}

/** @param {string} language empty for off */
function note(language) {
  remember("push", language);
  page.dataset.push = language ? "on" : "off";
}

async function subscribe() {
  await navigator.serviceWorker.register(`${home}notifications.js`);
  const { pushManager } = await navigator.serviceWorker.ready;
  const { key } = await (await fetch(`${home}api/notifications/key`)).json();
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  await post(`${home}me/notifications`, {
    endpoint: subscription.endpoint,
    ...subscription.toJSON().keys,
  });
  note(page.lang);
}

export const renew = () => subscribe().catch(() => {});

/** @param {NotificationPermission | null} permission null where there is no push */
export async function turnOn(permission) {
  if (permission !== "granted") return explain(permission ? sentences.blocked : whyImpossible());
  await subscribe().then(
    () => explain(sentences.on),
    () => explain(sentences.failed),
  );
}

export async function turnOff() {
  await post(`${home}me/notifications/off`).then(
    () => note(""),
    () => explain(sentences.failed),
  );
}
