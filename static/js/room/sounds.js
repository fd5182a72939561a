// Short sounds, made here. Any script asks for one with `cardtable:sound`.

import { isOn } from "../site/settings.js";

// Each is its wave, the seconds from note to note, and the notes in hertz.
const SOUNDS = {
  lay: ["triangle", 0.03, [220, 150]],
  take: ["sine", 0.07, [523, 784]],
  yield: ["sine", 0.08, [294, 220]],
  turn: ["sine", 0.12, [660, 880]],
  request: ["sine", 0.11, [880, 660, 880]],
  won: ["triangle", 0.13, [523, 659, 784, 1047]],
  lost: ["triangle", 0.18, [392, 330, 262]],
};

let speaker;

function play(name) {
  if (!speaker || !isOn("sound")) return;
  const [type, step, notes] = SOUNDS[name];
  notes.forEach((frequency, index) => {
    const [start, end] = [index, index + 3].map((steps) => speaker.currentTime + steps * step);
    const tone = new OscillatorNode(speaker, { type, frequency });
    const volume = new GainNode(speaker, { gain: 0 });
    volume.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, end);
    tone.connect(volume).connect(speaker.destination);
    tone.start(start);
    tone.stop(end);
  });
}

// WebKit starts its audio only inside a tap, and again after each interruption.
function wakeSpeaker() {
  if (!isOn("sound")) return;
  speaker ??= new AudioContext();
  if (speaker.state !== "running") speaker.resume().catch(() => {});
}

for (const gesture of ["click", "keydown"]) document.addEventListener(gesture, wakeSpeaker);
document.addEventListener("cardtable:sound", ({ detail }) => play(detail));
document.addEventListener("change", ({ target }) => {
  if (target.dataset.setting !== "sound") return;
  wakeSpeaker();
  play("turn");
});
