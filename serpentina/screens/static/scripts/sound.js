// Says the score aloud, or chimes if the phone has no voice for the language.

/** Serbian voices are rare, and these sound alike. @type {Record<string, string[]>} */
const RELATED = { sr: ["hr", "bs"] };

export class Sound {
  /** @type {AudioContext | undefined} */
  #audio;

  /** To call inside a tap: iOS stays silent until a page has made a sound in one. */
  unlock() {
    if (this.#audio) return;
    this.#audio = new AudioContext();
    window.speechSynthesis?.speak(new SpeechSynthesisUtterance(""));
  }

  /** @param {string} text @param {string} language */
  say(text, language) {
    // A voice that is not local would send the text to a server.
    const voices = window.speechSynthesis?.getVoices().filter((voice) => voice.localService) ?? [];
    const tags = [language.split("-")[0], ...(RELATED[language] ?? [])];
    const [voice] = tags.flatMap((tag) => voices.filter(({ lang }) => lang.split(/[-_]/)[0] === tag));
    if (voice) speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang }));
    else this.#chime();
  }

  #chime() {
    const audio = this.#audio;
    if (!audio) return;
    const tone = new OscillatorNode(audio, { frequency: 880 });
    const volume = new GainNode(audio, { gain: 0.2 });
    volume.gain.setTargetAtTime(0, audio.currentTime, 0.12);
    tone.connect(volume).connect(audio.destination);
    tone.start();
    tone.stop(audio.currentTime + 0.6);
  }
}
