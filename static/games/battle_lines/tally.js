// The aids: what the face-down cards could be, and how a picked card would fare. The server does the counting.

import { filled } from "../../js/site/words.js";
import { all, byId, one } from "../../js/table/page.js";

const RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"];
const [TWO, ACE] = [2, 14];

/** @param {HTMLElement} spot */
const rankIn = (spot) => spot.querySelector(".card > b")?.textContent ?? "";

/** @param {string} rank */
const valueOfRank = (rank) => RANKS.indexOf(rank) + TWO;

/** The mark has a number for the far side, and perhaps the near one, with four bits for each rank. */
function countsByRank() {
  const sides = byId("aid")?.dataset.mark?.split(" ") ?? [];
  const cards = sides
    .filter((_, side) => document.querySelector(`.side.${side ? "near" : "far"} .back`))
    .reduce((union, side) => union | BigInt(`0x${side}`), 0n);
  return RANKS.map((_, rank) => ((cards >> BigInt(4 * rank)) & 15n).toString(2).replaceAll("0", "").length);
}

/**
 * @param {string[]} attackers their ranks
 * @param {string} rank
 */
function outcome(attackers, rank) {
  const lead = attackers.reduce((sum, each) => sum + valueOfRank(each), -valueOfRank(rank));
  const isDeuceAndAce = attackers.length === 1 && Math.abs(lead) === ACE - TWO;
  const margin = isDeuceAndAce && byId("caption")?.hasAttribute("data-deuces") ? -lead : lead;
  return margin > 0 ? "win" : margin < 0 ? "lose" : "tie";
}

/**
 * An ace in the hole can turn a fight, so nothing is promised against one.
 * @param {string[]} attackers
 * @param {Record<string, string>} labels
 */
function labelTargets(attackers, labels) {
  for (const label of all(".forecast")) label.remove();
  for (const spot of attackers.length ? all('.far [data-state="target"]').filter(rankIn) : []) {
    const result = outcome(attackers, rankIn(spot));
    const canBeTurned =
      result !== "tie" && document.querySelector(`.${result === "win" ? "far" : "near"} .hole`);
    const textContent = labels[canBeTurned ? (result === "win" ? "ahead" : "behind") : result];
    spot.append(
      Object.assign(document.createElement("small"), { className: `forecast ${result}`, textContent }),
    );
  }
}

export function refreshTally() {
  const tally = byId("tally");
  if (!tally) return;
  const [counts, labels] = [countsByRank(), JSON.parse(tally.dataset.words ?? "")];
  const isAttacking = byId("aid")?.dataset.mark && byId("stage")?.dataset.move === "attack";
  const attackers = isAttacking ? all('.near [data-state="picked"]').map(rankIn) : [];
  const total = counts.reduce((sum, count) => sum + count);
  let beaten = 0;
  for (const [rank, column] of all("li", tally).entries()) {
    column.className = attackers.length ? outcome(attackers, RANKS[rank]) : "";
    column.style.setProperty("--count", String(counts[rank]));
    column.toggleAttribute("data-none", !counts[rank]);
    one("span", column).textContent = `${counts[rank]} × `;
    if (column.className === "win") beaten += counts[rank];
  }
  const sentence = filled(labels.beats, { cards: attackers.join(" + "), beaten, all: total });
  one("p", tally).textContent = attackers.length ? sentence : "";
  tally.hidden = !total || document.querySelector("#fights [data-open]") !== null;
  labelTargets(attackers, labels);
}
