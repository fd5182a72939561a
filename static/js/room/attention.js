// Tells a player who is looking elsewhere that the table wants them, and keeps a big screen awake.

import { recall } from "../site.js";

const CALLS = { turn: "Your turn", request: "Can you help?" };
const title = document.title;
let called;
let speaker;

function chime() {
  speaker ??= new AudioContext();
  [660, 880].forEach((frequency, step) => {
    const at = speaker.currentTime + step * 0.12;
    const tone = new OscillatorNode(speaker, { frequency });
    const volume = new GainNode(speaker, { gain: 0 });
    volume.gain.setValueAtTime(0.15, at).exponentialRampToValueAtTime(0.001, at + 0.35);
    tone.connect(volume).connect(speaker.destination);
    tone.start(at);
    tone.stop(at + 0.35);
  });
}

function callPlayer() {
  const { call } = document.getElementById("position").dataset;
  document.title = call ? `● ${CALLS[call]} · ${title}` : title;
  // Browsers allow neither before the first tap.
  if (call && call !== called && navigator.userActivation?.hasBeenActive !== false) {
    if (recall("sound") === "true") chime();
    if (recall("buzz") === "true") navigator.vibrate?.(120);
  }
  called = call;
}

function stayAwake() {
  if (document.documentElement.hasAttribute("data-big") && !document.hidden) {
    navigator.wakeLock?.request().catch(() => {});
  }
}

document.addEventListener("cardtable:pushed", callPlayer);
document.addEventListener("visibilitychange", stayAwake);
callPlayer();
stayAwake();
