"""Synthesises the effects and the music, a music-box waltz, and encodes them with oggenc."""

import subprocess

import numpy as np
from paint import ASSETS

RATE = 22050
BEAT = 60 / 138
NOISE = np.random.default_rng(1).uniform(-1, 1, 2 * RATE)

# One bar of three beats a word. A note is a letter and an octave, and a dash holds it; all share the bar evenly.
MELODY = """
E5,-,G5,-,C6,- B5,-,-,A5,G5,- A5,-,C6,-,A5,- G5,-,-,-,E5,- F5,-,A5,-,F5,- E5,-,G5,-,C5,- D5,-,E5,F5,E5,- D5
E5,-,G5,-,C6,- D6,-,-,C6,B5,- C6,-,E6,-,C6,- B5,-,-,-,G5,- A5,-,C6,B5,A5,- G5,-,E5,-,C5,- D5,-,F5,-,B4,- C5
A5,-,-,B5,C6,- B5,-,G5,-,E5,- A5,-,-,G5,F5,- G5,-,E5,-,C5,- F5,-,-,G5,A5,- E5,-,A5,-,C6,- D6,-,C6,-,A5,- B5,-,-,A5,G5,F5
E5,-,G5,-,C6,- B5,-,-,C6,D6,- E6,-,C6,-,A5,- G5,-,-,-,B5,- A5,-,F5,A5,C6,- G5,-,E5,G5,C6,- D6,-,B5,-,G5,- C6
""".split()
HARMONY = "C G Am Em F C Dm G  C G Am Em F C G C  Am Em F C Dm Am Dm G  C G Am Em F C G C".split()
CHORDS = {"C": "C3 G3 E4", "G": "G2 B3 D4", "Am": "A2 C4 E4", "Em": "E3 G3 B3", "F": "F2 A3 C4", "Dm": "D3 A3 F4"}


def hertz(note):
    return 440 * 2 ** (("C.D.EF.G.A.B".index(note[0]) - 9) / 12 + int(note[1]) - 4)


def tone(pitch, seconds, partials=((1, 1),), end=None, attack=0.004):
    """Sine partials, as pairs of ratio and level, that glide from `pitch` to `end` and die away."""
    time = np.arange(int(seconds * RATE)) / RATE
    phase = 2 * np.pi * np.cumsum(np.geomspace(pitch, end or pitch, len(time))) / RATE
    heard = [(ratio, level) for ratio, level in partials if ratio * pitch < RATE * 0.45]
    wave = sum(level * np.sin(phase * ratio) * np.exp(-time / seconds * (2 + ratio)) for ratio, level in heard)
    return wave * np.minimum(time / attack, 1) * np.minimum((1 - time / seconds) * 5, 1)


def chime(note, seconds):
    return tone(hertz(note), seconds, ((1, 1), (2, 0.22), (4, 0.1), (6.27, 0.04)))


def hiss(seconds, dullness):
    wave = np.convolve(NOISE[: int(seconds * RATE)], np.hanning(dullness + 2), "same")
    return wave / abs(wave).max() * np.linspace(1, 0, len(wave)) ** 3


def mix(parts, seconds=None):
    """Adds up pairs of start and samples. With a length, what runs over it wraps round to make a loop."""
    length = int(seconds * RATE) if seconds else max(int(start * RATE) + len(part) for start, part in parts)
    out = np.zeros(length)
    for start, part in parts:
        out[(int(start * RATE) + np.arange(len(part))) % length] += part
    return out


def run(notes, gap, seconds):
    return mix([(index * gap, chime(note, seconds)) for index, note in enumerate(notes.split())])


def waltz():
    parts = []
    for bar, (notes, chord) in enumerate(zip(MELODY, HARMONY, strict=True)):
        start, notes, (bass, *upper) = bar * 3 * BEAT, notes.split(","), CHORDS[chord].split()
        parts += [
            (start + i * 3 * BEAT / len(notes), 0.5 * chime(note, 1.3)) for i, note in enumerate(notes) if note != "-"
        ]
        parts.append((start, 0.42 * tone(hertz(bass), 1.3, ((1, 1), (2, 0.5), (3, 0.2)), attack=0.012)))
        for beat in (1, 2):
            parts += [
                (start + beat * BEAT, 0.14 * tone(hertz(note), 0.5, ((1, 1), (2, 0.3), (3, 0.2)))) for note in upper
            ]
            parts.append((start + beat * BEAT, 0.05 * tone(2400 - 400 * beat, 0.025)))
        if bar >= 16:
            parts += [(start, 0.07 * tone(2 * hertz(note), 1.7, attack=0.4)) for note in upper]
    dry = mix(parts, len(MELODY) * 3 * BEAT)
    return dry + sum(
        level * np.roll(dry, int(beats * BEAT * RATE)) for beats, level in ((0.5, 0.16), (1, 0.09), (1.5, 0.05))
    )


def write(name, samples, peak, assets=ASSETS):
    pcm = (samples / abs(samples).max() * peak * 32767).astype("<i2").tobytes()
    command = ["oggenc", "-Q", "-r", "-C1", f"-R{RATE}", "-q1", "-s1", "-o", assets / f"sounds/{name}.ogg", "-"]
    subprocess.run(command, input=pcm, check=True)


if __name__ == "__main__":
    hollow = ((1, 1), (3, 0.3), (5, 0.12))
    write("music", waltz(), 0.33)
    write("jump", tone(290, 0.14, hollow, end=620), 0.28)
    write("land", mix([(0, tone(150, 0.08, end=70)), (0, 0.5 * hiss(0.06, 14))]), 0.3)
    write("coin", run("G5 C6", 0.06, 0.3), 0.3)
    write("key", run("C5 G5 C6 E6 G6", 0.07, 0.8), 0.42)
    write("spring", tone(140, 0.35, hollow, end=760), 0.38)
    write("crumble", mix([(0, hiss(0.2, 24)), (0.07, hiss(0.25, 40))]), 0.3)
    write("click", mix([(0, tone(900, 0.04, hollow)), (0, 0.3 * hiss(0.02, 3))]), 0.22)
    write("break", mix([(0, hiss(0.3, 6)), (0, tone(440, 0.5, hollow, end=70))]), 0.5)
    write("door", run("E5 C5 D5 G4 G4 D5 E5 C5", 0.16, 1.0), 0.45)
    backwards = [(i * 0.125, chime(note, 0.4)) for i, note in enumerate("C4 E4 G4 C5 G4 D4 G4 B4".split())]
    write("rewind", mix(backwards, 1.0)[::-1], 0.3)
