"""Builds the worlds' tunes from `tunes.toml`: `python -m tests.tools.tunes`.

They have 8 bits to a sample, since six minutes at 16 would not fit in the wheel. So each is made as
loud as it can be, to keep it clear of the hiss of rounding, and the mixer turns it down.
"""

import math
import re
import tomllib
import wave
from collections.abc import Iterator
from operator import add

from game.ui.sound.device import TUNES
from tests.tools.sounds import RATE, Voice, placed_notes

LOUDNESS = 21  # The root mean square of every tune's samples, which run to 127.
_NAMES = ("C", "Db", "D", "Eb", "E", "F", "Gb", "G", "Ab", "A", "Bb", "B")
_DEGREES = {1: 0, 3: 4, 5: 7, 7: 10, 8: 12, 10: 16, 12: 19}  # In semitones, in a major chord.


def scores() -> dict[str, dict]:
    return tomllib.loads((TUNES / "tunes.toml").read_text(encoding="utf-8"))


def build(score: dict) -> bytes:
    """The unsigned samples that a tune's WAV file should hold."""
    mix: list[float] = []
    ringing: list[float] = []
    parts = {name: _part(list(voices(score, name))) for name in set(score["form"])}
    for name in score["form"]:
        samples, length = parts[name]
        mix += map(add, samples, ringing)
        mix += samples[len(ringing) : length]
        ringing = samples[length:]
    mix[: len(ringing)] = map(add, mix, ringing)  # What rings past the end comes round again.
    gain = LOUDNESS / math.sqrt(sum(sample * sample for sample in mix) / len(mix))
    return bytes(round(128 + sample * gain) for sample in mix)  # It raises rather than clip.


def voices(score: dict, name: str) -> Iterator[Voice]:
    """A part's melody, and then its backing, written out."""
    part, step = score[name], score["step"]
    shape, volume, melody = part["melody"]
    yield shape, volume, step, melody.replace("|", " ")
    for shape, volume, octave, bar in part.get("backing", score["backing"]):
        bars = (over(chord, octave, bar) for chord in part["chords"].split())
        yield shape, volume, step, " ".join(bars)


def over(chord: str, octave: int, bar: str) -> str:
    """The bar with each degree of the chord made a note."""
    root = _NAMES.index(chord[0]) + ("#" in chord) - ("b" in chord)

    def note(degree: re.Match) -> str:
        number = int(degree[0])
        key = root + _DEGREES[number] - ("m" in chord and number in (3, 10))
        return f"{_NAMES[key % 12]}{octave + key // 12}"

    return re.sub(r"(?<!\S)\d+", note, bar)


def _part(part: list[Voice]) -> tuple[list[float], int]:
    """Its samples, which ring on for a second, and where its last bar ends."""
    placed = [placed_notes(voice) for voice in part]
    length = placed[0][1]
    mix = [0.0] * (length + RATE)
    for notes, _ in placed:
        for start, samples in notes:
            span = slice(start, start + len(samples))
            mix[span] = map(add, mix[span], samples)
    return mix, length


if __name__ == "__main__":
    for name, score in scores().items():
        frames = build(score)
        with wave.open(str(TUNES / f"{name}.wav"), "wb") as file:
            file.setparams((1, 1, RATE, 0, "NONE", ""))
            file.writeframes(frames)
        print(f"{name}: {len(frames) / RATE:.1f} s, samples {min(frames)} to {max(frames)}")
