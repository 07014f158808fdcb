// The page's sounds, made on the spot so that no file is fetched.
import { useEffect } from "preact/hooks";
import { playsSounds } from "../data/preferences.ts";
import { useStore } from "../ui/store.ts";

/** Each slides from one pitch to another, in hertz. */
const SOUNDS = {
  move: { from: 440, to: 140, seconds: 0.09 },
  news: { from: 520, to: 780, seconds: 0.2 },
  warning: { from: 1100, to: 880, seconds: 0.6 },
};

export type Sound = keyof typeof SOUNDS;

let audio: AudioContext | undefined;

/** A browser lets a page make sounds only once it has been touched. */
function prepare(): AudioContext {
  audio ??= new AudioContext();
  void audio.resume();
  return audio;
}

export function playSound(sound: Sound): void {
  // A sound that had to wait for a touch would come at the wrong moment.
  if (navigator.userActivation?.hasBeenActive === false) return;
  const { from, to, seconds } = SOUNDS[sound];
  const context = prepare();
  const { currentTime, destination } = context;
  const tone = new OscillatorNode(context, { type: "triangle", frequency: from });
  const volume = new GainNode(context);
  tone.frequency.exponentialRampToValueAtTime(to, currentTime + seconds);
  volume.gain.setValueAtTime(0.5, currentTime).exponentialRampToValueAtTime(0.001, currentTime + seconds);
  tone.connect(volume).connect(destination);
  tone.start();
  tone.stop(currentTime + seconds);
}

/** Gives the way to play a sound, which does nothing for a player who wants none. `byDefault` holds until they choose. */
export function useSounds(byDefault: boolean): (sound: Sound) => void {
  const isOn = useStore(playsSounds) ?? byDefault;
  useEffect(() => {
    if (isOn) addEventListener("click", prepare);
    return () => removeEventListener("click", prepare);
  }, [isOn]);
  return (sound) => void (isOn && playSound(sound));
}
