// Keeps a group's page current, with the deal of the reader's own day.

import { today } from "../../js/site/dates.js";
import { follow } from "../../js/site/following.js";

const news = document.getElementById("group-board")?.dataset.news;
follow({ address: () => `${news}?day=${today()}`, onOver: () => location.reload() });
