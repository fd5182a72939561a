// The service worker. It shows notifications and opens their tables. It handles no request, and so caches no page.

/** @type {any} The checker knows only a page's globals. */
const worker = self;
const { scope } = worker.registration;

async function showBadge() {
  const { waiting } = await (await fetch(`${scope}me/waiting`)).json();
  await navigator.setAppBadge(waiting);
}

/** @param {string} url */
async function openTable(url) {
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const atTable = pages.find((/** @type {{url: string}} */ page) => page.url.split("?")[0] === url);
  await (atTable ? atTable.focus() : worker.clients.openWindow(url));
}

/** @param {PushSubscriptionOptionsInit} options */
async function subscribeAgain(options) {
  const { endpoint, keys } = (await worker.registration.pushManager.subscribe(options)).toJSON();
  await fetch(`${scope}me/notifications`, {
    method: "POST",
    body: new URLSearchParams({ endpoint, ...keys }),
  });
}

/** @type {Record<string, (event: any) => Promise<unknown>>} */
const HANDLERS = {
  install: () => worker.skipWaiting(),
  push({ data }) {
    const { title, body, url } = data.json();
    const icon = `${scope}favicon.ico`;
    const shown = worker.registration.showNotification(title, {
      body,
      icon,
      data: url,
      tag: url,
      renotify: true,
    });
    return Promise.allSettled([shown, showBadge()]);
  },
  notificationclick({ notification }) {
    notification.close();
    return openTable(notification.data);
  },
  pushsubscriptionchange: ({ oldSubscription }) => subscribeAgain(oldSubscription.options),
};

for (const [name, handle] of Object.entries(HANDLERS)) {
  worker.addEventListener(name, (/** @type {any} */ event) => event.waitUntil(handle(event)));
}
