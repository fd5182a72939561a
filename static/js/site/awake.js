// Keeps the screen on. WebKit allows that only inside a tap, and over plain HTTP only a video can do it.

/** @typedef {new () => {enable: () => Promise<void>, noSleepVideo: HTMLVideoElement}} NoSleep */

/** @returns {Promise<() => Promise<() => boolean>>} Asks to stay awake, and gives whether that still holds. */
async function wayToAsk() {
  if ("wakeLock" in navigator) {
    return async () => {
      const lock = await navigator.wakeLock.request("screen");
      return () => !lock.released;
    };
  }
  const script = document.createElement("script");
  script.src = new URL("../../vendor/nosleep.min.js", import.meta.url).href;
  await new Promise((loaded) => document.head.appendChild(script).addEventListener("load", loaded));
  const player = new /** @type {{NoSleep: NoSleep}} */ (/** @type {unknown} */ (window)).NoSleep();
  return async () => {
    await player.enable();
    return () => !player.noSleepVideo.paused;
  };
}

/** While it takes a tap, the page has `data-may-sleep`. */
export async function keepAwake() {
  const ask = await wayToAsk();
  let holds = () => false;

  async function renew() {
    if (document.hidden || holds()) return;
    holds = await ask().catch(() => holds);
    document.documentElement.toggleAttribute("data-may-sleep", !holds());
  }

  document.addEventListener("visibilitychange", renew);
  document.addEventListener("click", renew);
  await renew();
}
