// A page that only follows one stream. If what it waits for is gone, the page itself says why.

import { follow } from "./site/following.js";

const address = document.querySelector("[data-follows]")?.getAttribute("data-follows");
if (address) follow({ address: () => address, onOver: () => location.reload() });
