import type { AlertSettings, AlertsPort } from '../../model/ports/browser';
import type { TextStore } from '../../../browser/storage';

/** Longer than the slowest background tab takes to hear the same news. */
const CLAIM_MS = 90_000;
const CHIME_HZ = [880, 1320];
const NOTE_SECONDS = 0.14;

function chime(): void {
  const audio = new AudioContext();
  const end = CHIME_HZ.length * NOTE_SECONDS * 2;
  const volume = new GainNode(audio, { gain: 0.2 });
  volume.gain.exponentialRampToValueAtTime(0.001, end);
  const tone = new OscillatorNode(audio);
  CHIME_HZ.forEach((hertz, index) => tone.frequency.setValueAtTime(hertz, index * NOTE_SECONDS));
  tone.connect(volume).connect(audio.destination);
  tone.onended = () => void audio.close();
  tone.start();
  tone.stop(end);
}

const isPermitted = (): boolean =>
  'Notification' in window && Notification.permission === 'granted';

/** Android grants the permission and then throws on `new Notification`; audio may be missing too. */
function succeeds(act: () => void): boolean {
  try {
    act();
    return true;
  } catch {
    return false;
  }
}

export function createAlerts(store: TextStore): AlertsPort {
  const read = (): AlertSettings => ({
    sound: store.read('sound') === 'on',
    desktop: store.read('desktop') === 'on' && isPermitted(),
  });

  /** The first tab to ask acts, and keeps the lock long enough for the others to find it taken. */
  function once(kind: string, key: string, act: () => void): void {
    if ('locks' in navigator) {
      void navigator.locks.request(`prilavok.${kind}.${key}`, { ifAvailable: true }, (lock) => {
        if (!lock || !succeeds(act)) return;
        return new Promise((release) => setTimeout(release, CLAIM_MS));
      });
    } else if (store.read(`last.${kind}`) !== key) {
      store.write(`last.${kind}`, key);
      succeeds(act);
    }
  }

  return {
    read,
    write(settings) {
      for (const [name, isOn] of Object.entries(settings)) store.write(name, isOn ? 'on' : 'off');
    },
    watch: (listener) => store.watch(() => listener(read())),
    askPermission: async () =>
      'Notification' in window &&
      (await Notification.requestPermission()) === 'granted' &&
      succeeds(() => new Notification('', { silent: true }).close()),
    ring(key) {
      // A tab that was never touched may not play, so it leaves the sound to one that was.
      if (navigator.userActivation?.hasBeenActive !== false) once('sound', key, chime);
    },
    show({ key, title, text, onOpen }) {
      if (!isPermitted()) return;
      once('desktop', key, () => {
        const notification = new Notification(title, { body: text, tag: key });
        notification.onclick = () => {
          window.focus();
          notification.close();
          onOpen();
        };
      });
    },
  };
}
