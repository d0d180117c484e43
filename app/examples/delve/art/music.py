"""Synthesises the effects and the two pieces of music, both in D minor."""

import numpy as np
from brushes import ASSETS
from numpy.typing import NDArray
from sounds import RATE, chime, hertz, hiss, mix, run, tone, write

Samples = NDArray[np.float64]

HARP = ((1, 1), (2, 0.4), (3, 0.22), (4, 0.08))
REED = ((1, 1), (2, 0.5), (3, 0.45), (4, 0.25), (5, 0.2))
HOLLOW = ((1, 1), (3, 0.3), (5, 0.12))
CHORDS = {"Dm": "D2 D3 A3 F4", "C": "C2 C3 G3 E4", "F": "F2 F3 C4 A4", "Gm": "G2 D3 G3 D4", "Am": "A2 E3 A3 C4"}
HARMONY = ["Dm", "Dm", "C", "Am", "F", "C", "Gm", "Am"] * 2
# One bar a word. A dash holds a note, and all share the bar evenly.
MELODY = """
A4,-,D5,E5 F5,-,E5,D5 E5,-,G5,- E5,-,-,C5 A5,-,G5,F5 G5,-,E5,C5 D5,-,G4,- A4
D5,E5,F5,A5 D6,-,C6,A5 G5,-,C6,G5 A5,-,E5,- F5,G5,A5,C6 G5,-,E5,G5 D5,-,G5,F5 E5,-,C5,E5
"""


def piece(beat: float, has_drums: bool) -> Samples:
    parts = []
    for bar, (notes, chord) in enumerate(zip(MELODY.split(), HARMONY, strict=True)):
        start, (bass, *upper) = bar * 4 * beat, CHORDS[chord].split()
        for index, note in enumerate(notes.split(",")):
            if note != "-":
                voice = tone(hertz(note) / 2, 0.7, REED, attack=0.02) if has_drums else chime(note, 2.0)
                parts.append((start + index * beat, 0.36 * voice))
        parts.append((start, 0.4 * tone(hertz(bass), 5 * beat, HARP, attack=0.15)))
        for eighth, string in enumerate((0, 1, 2, 1, 0, 1, 2, 1)):
            at = start + eighth * beat / 2
            parts.append((at, 0.17 * tone(hertz(upper[string]), 1.6 * beat, HARP)))
            if has_drums:
                parts.append((at, 0.25 * tone(hertz(bass), beat / 2, REED)))
                parts.append((at, 0.8 * tone(130, 0.2, end=45) if eighth in (0, 3, 4) else 0.1 * hiss(0.05, 2)))
                parts += [(at, 0.4 * hiss(0.16, 5))] * (eighth in (2, 6))
    dry = mix(parts, len(HARMONY) * 4 * beat)
    return np.asarray(dry + sum(0.26 / n * np.roll(dry, int(n * 0.75 * beat * RATE)) for n in (1, 2, 3)))


def swell(seconds: float, dullness: int) -> Samples:
    noise = hiss(seconds, dullness)
    return np.asarray(noise * np.linspace(0, 1, len(noise)) ** 1.5)


def crackle() -> Samples:
    dice = np.random.default_rng(4)
    pops = [(dice.uniform(0, 3), dice.uniform(0.1, 1) ** 2 * hiss(0.012, dice.integers(2, 9))) for _ in range(45)]
    return np.asarray(mix(pops + [(start / 4, 2.5 * swell(dice.uniform(1, 1.9), 90)) for start in range(12)], 3))


def main() -> None:
    growl = [(0, tone(pitch, 1.5, REED, end=pitch * 0.6, attack=0.15)) for pitch in (70, 77, 105)]
    for name, samples, peak in (
        ("depths", piece(60 / 80, False), 0.3),
        ("battle", piece(60 / 150, True), 0.38),
        ("crackle", crackle(), 0.16),
        ("swing", swell(0.2, 7), 0.2),
        ("dash", swell(0.32, 22), 0.28),
        ("hit", mix([(0, tone(260, 0.1, HOLLOW, end=90)), (0, hiss(0.08, 5))]), 0.36),
        ("hurt", mix([(0, tone(420, 0.28, REED, end=110)), (0, hiss(0.12, 8))]), 0.45),
        ("smash", mix([(0, hiss(0.16, 4)), (0.05, 0.6 * hiss(0.2, 12)), (0, tone(190, 0.2, end=60))]), 0.36),
        ("shot", tone(880, 0.25, HOLLOW, end=260), 0.22),
        ("boom", mix([(0, hiss(0.9, 50)), (0, 0.5 * hiss(0.2, 8)), (0, tone(110, 0.7, end=32))]), 0.7),
        ("roar", mix([*growl, (0, 12 * swell(1.5, 40))]), 0.6),
        ("coin", run("A5 D6", 0.05, 0.25), 0.22),
        ("gift", run("D5 F5 A5 D6", 0.07, 0.6), 0.36),
        ("kindle", mix([(0, 18 * swell(0.8, 30)), (0.15, run("D4 A4 D5 E5 A5", 0.1, 1.4))]), 0.5),
        ("won", run("F4 A4 C5 F5 G4 C5 E5 G5 A5 C6 F6", 0.15, 1.6), 0.5),
        ("click", tone(700, 0.04, HOLLOW), 0.18),
    ):
        write(name, samples, peak, ASSETS)


if __name__ == "__main__":
    main()
