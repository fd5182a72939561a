// Only an entrant with rounds to come loads the rest. A tournament's own pages follow it themselves.

import { recall } from "../../js/site/storage.js";

if (recall("tournament") && !/\/t\/[^/]/.test(location.pathname)) import("./elsewhere.js");
