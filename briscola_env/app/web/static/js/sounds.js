// Quiet sounds for a card, a trick and the person's turn. They are made here, so there is nothing to fetch.
import { preferences } from "./preferences.js";
import { PERSON } from "./seats.js";

/** @typedef {{ turn: number | null, trick: unknown[], tricks: number[] }} Scene */

const SILENT = 0.0001; // a fade by ratios never reaches 0
const AFTER_THE_CARD = 0.25;

/** @type {AudioContext | undefined} */
let speaker;

// A browser lets a page sound only once the person has done something in it.
for (const gesture of ["click", "keydown", "change"]) {
  addEventListener(gesture, () => preferences.sounds && (speaker ??= new AudioContext()).resume());
}

/**
 * Sound what has happened between two scenes.
 * @param {Scene | null} before
 * @param {Scene} after
 */
export function soundChanges(before, after) {
  // A context that is held back would play it all at once later.
  if (!preferences.sounds || speaker?.state !== "running") return;
  if (before && !document.hidden) {
    if (after.tricks.some((count, side) => count > before.tricks[side])) rustle(speaker, 900, 0.3);
    else if (after.trick.length > before.trick.length) rustle(speaker, 2200, 0.07);
  }
  // From another tab it has to be heard over whatever plays there.
  if (after.turn === PERSON && before?.turn !== PERSON) chime(speaker, document.hidden ? 0.2 : 0.04);
}

/**
 * Card on cloth: a burst of noise round one pitch.
 * @param {AudioContext} audio
 * @param {number} frequency
 * @param {number} seconds
 */
function rustle(audio, frequency, seconds) {
  const buffer = audio.createBuffer(1, Math.ceil(seconds * audio.sampleRate), audio.sampleRate);
  buffer.copyToChannel(Float32Array.from({ length: buffer.length }, () => 2 * Math.random() - 1), 0);
  const noise = new AudioBufferSourceNode(audio, { buffer });
  const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency });
  noise.connect(filter).connect(envelope(audio, audio.currentTime, seconds, 0.3));
  noise.start();
}

/**
 * Two rising notes.
 * @param {AudioContext} audio
 * @param {number} volume
 */
function chime(audio, volume) {
  [659, 880].forEach((frequency, note) => {
    const [start, seconds] = [audio.currentTime + AFTER_THE_CARD + 0.12 * note, 0.5];
    const tone = new OscillatorNode(audio, { frequency });
    tone.connect(envelope(audio, start, seconds, volume));
    tone.start(start);
    tone.stop(start + seconds);
  });
}

/**
 * A way to the speaker that swells quickly and dies away.
 * @param {AudioContext} audio
 * @param {number} start
 * @param {number} seconds
 * @param {number} volume
 */
function envelope(audio, start, seconds, volume) {
  const node = new GainNode(audio, { gain: 0 });
  node.gain.setValueAtTime(0, start).linearRampToValueAtTime(volume, start + seconds / 20).exponentialRampToValueAtTime(SILENT, start + seconds);
  node.connect(audio.destination);
  return node;
}
