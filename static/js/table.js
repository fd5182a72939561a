// The play area. The server says what may be done and what happened; these modules only show it.
// A push morphs the page back to what the server wrote, so each module redraws its part afterwards.

import { refreshButtons } from "./table/buttons.js";
import { refreshCanopy } from "./table/canopy.js";
import { keepFocus } from "./table/focus.js";
import { refreshHints } from "./table/hints.js";
import { refreshPreferences } from "./table/preferences.js";
import { refreshSelection } from "./table/selection.js";
import { refreshTheatre } from "./table/theatre.js";

function refresh({ animate }) {
  refreshSelection();
  refreshButtons();
  refreshPreferences();
  refreshHints();
  refreshCanopy(animate);
  refreshTheatre(animate);
  keepFocus();
}

document.addEventListener("htmx:after:swap", () => refresh({ animate: true }));
refresh({ animate: false });
