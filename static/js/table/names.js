// A browser that translates the page must leave names alone. Those inside a sentence are marked here.

import { all, byId } from "./page.js";

const SENTENCES = "#prompt, #news, #flash, #log, .sheet > :is(h2, p)";
const BREAK = "[^\\p{L}\\p{N}]|\\p{Script=Han}"; // Chinese has no spaces around a word
const escaped = (name) => name.replace(/[$()*+./?[\\\]^{|}]/g, "\\$&");

function textsIn(element) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(walker.currentNode);
  return texts.filter((text) => text.parentElement.translate !== false);
}

export function protectNames() {
  const names = JSON.parse(byId("facts").dataset.names).sort((one, other) => other.length - one.length);
  if (!names.length) return;
  const wholeName = new RegExp(`(^|${BREAK})(${names.map(escaped).join("|")})(?=$|${BREAK})`, "u");
  for (let text of all(SENTENCES).flatMap(textsIn)) {
    for (let found; (found = wholeName.exec(text.data)); ) {
      const name = text.splitText(found.index + found[1].length);
      text = name.splitText(found[2].length);
      const mark = Object.assign(document.createElement("bdi"), { translate: false, textContent: name.data });
      name.replaceWith(mark);
    }
  }
}
