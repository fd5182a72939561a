// A room's page, apart from the cards.

import "./room/connection.js";
import "./room/messages.js";
import "./room/attention.js";
import "./room/clocks.js";
import "./room/dialogs.js";
import "./room/forms.js";
import "./room/gallery.js";
import "./room/sounds.js";
import "./room/starting.js";
import "./room/talk.js";
// Few rooms are played over days, so the others do without this.
function loadOverDays() {
  if ("movedAt" in document.getElementById("facts").dataset) import("./room/over_days.js");
}

document.addEventListener("cardtable:pushed", loadOverDays);
