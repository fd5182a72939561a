// The play area of any game. The server says what may be done and what happened; these modules only show it.
// A push morphs the page back to what the server wrote, so each module redraws its part afterwards.

import { refreshAfterword } from "./table/afterword.js";
import { refreshButtons } from "./table/buttons.js";
import "./table/drag.js";
import { fitWords } from "./table/fitting.js";
import { keepFocus } from "./table/focus.js";
import { refreshHints } from "./table/hints.js";
import { markMoment } from "./table/moments.js";
import { protectNames } from "./table/names.js";
import { refreshPreferences } from "./table/preferences.js";
import { refreshResults } from "./table/results.js";
import { refreshSelection } from "./table/selection.js";

function refresh() {
  refreshResults();
  refreshAfterword();
  refreshSelection();
  refreshButtons();
  refreshPreferences();
  refreshHints();
  document.dispatchEvent(new CustomEvent("cardtable:redraw"));
  protectNames();
  fitWords();
  markMoment();
  keepFocus();
}

document.addEventListener("htmx:after:swap", refresh);
refresh();
