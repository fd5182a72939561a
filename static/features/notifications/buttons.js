// The buttons for notifications. Most visitors never tap one, so what they do is loaded only then.

import { recall } from "../../js/site/storage.js";

const page = document.documentElement;

// It holds the language of the subscription, and is wiped when the device is signed out.
const subscribedIn = "Notification" in window && Notification.permission === "granted" && recall("push");
page.dataset.push = subscribedIn ? "on" : "off";
if (subscribedIn && subscribedIn !== page.lang) import("./subscribing.js").then(({ renew }) => renew());

document.addEventListener("click", async ({ target }) => {
  const button = target instanceof Element ? target.closest("button") : null;
  if (button?.matches("[data-tell-me]")) {
    // Safari shows its question only while the tap is being handled.
    const permission = isSecureContext && "PushManager" in window ? Notification.requestPermission() : null;
    (await import("./subscribing.js")).turnOn(await permission);
  } else if (button?.matches("[data-stop-telling]")) (await import("./subscribing.js")).turnOff();
  else if (button?.dataset.remind) (await import("./reminding.js")).remind(button);
});
