// The maker of an open seat may go elsewhere on the site. Their page then keeps the offer standing, and calls them back.

import { recall, remember } from "../../js/site/storage.js";

function noteOffer() {
  if (document.getElementById("on-offer")) remember("offer", location.pathname);
  else if (recall("offer") === location.pathname) remember("offer", "");
}

/** @param {string} href */
function call(href) {
  const textContent = document.getElementById("offer")?.dataset.call;
  const link = Object.assign(document.createElement("a"), {
    id: "called",
    className: "called",
    href,
    textContent,
  });
  const alert = document.createElement("aside");
  alert.setAttribute("role", "alert");
  alert.append(link);
  document.body.append(alert);
  document.title = `● ${textContent}`;
  document.dispatchEvent(new CustomEvent("cardtable:sound", { detail: "turn" }));
}

document.addEventListener("cardtable:pushed", noteOffer);
noteOffer();

const offered = recall("offer");
if (offered && offered !== location.pathname) {
  const address = () => `${offered}/offer`;
  const { follow } = await import("../../js/site/following.js");
  follow({ address, whileHidden: address, go: call, onLost: () => {}, onOver: () => remember("offer", "") });
}
