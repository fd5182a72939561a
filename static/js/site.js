// What every page needs.

import "./site/taps.js";
import "./site/languages.js";
import "./site/forms.js";
import "./site/settings.js";
import "./site/dates.js";
import "./site/notice.js";
