// What every page needs.

import "./site/taps.js";
import "./site/languages.js";
import "./site/forms.js";
import "./site/settings.js";
import { recall } from "./site/storage.js";

// A tournament's own pages follow it themselves, and nobody is pulled away from another table.
if (recall("tournament") && !/\/[rt]\/[^/]/.test(location.pathname)) import("./tournament/elsewhere.js");
