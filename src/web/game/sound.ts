// The click of a move, made on the spot so that no file is fetched.
import { useEffect, useRef } from "preact/hooks";
import { playsSounds } from "../data/preferences.ts";

const SECONDS = 0.09;

let audio: AudioContext | undefined;

/** A browser lets a page make sounds only once it has been touched. */
function prepare(): void {
  if (!playsSounds.get()) return;
  audio ??= new AudioContext();
  void audio.resume();
}

export function playMoveSound(): void {
  prepare();
  // A sound that had to wait for a touch would come at the wrong moment.
  if (!audio || !playsSounds.get() || navigator.userActivation?.hasBeenActive === false) return;
  const { currentTime, destination } = audio;
  const tone = new OscillatorNode(audio, { type: "triangle", frequency: 440 });
  const volume = new GainNode(audio);
  tone.frequency.exponentialRampToValueAtTime(140, currentTime + SECONDS);
  volume.gain.setValueAtTime(0.5, currentTime).exponentialRampToValueAtTime(0.001, currentTime + SECONDS);
  tone.connect(volume).connect(destination);
  tone.start();
  tone.stop(currentTime + SECONDS);
}

/** Clicks whenever the game gains a move. */
export function useMoveSound(ply: number): void {
  const heard = useRef(ply);
  useEffect(() => {
    addEventListener("click", prepare);
    return () => removeEventListener("click", prepare);
  }, []);
  useEffect(() => {
    if (ply > heard.current) playMoveSound();
    heard.current = ply;
  }, [ply]);
}
