"""Builds the WAV files from `sounds.toml`: `python -m tests.tools.sounds`.

They are built ahead of time because synthesis in play would drop frames.
"""

import math
import struct
import tomllib
import wave
from collections.abc import Callable
from functools import cache
from pathlib import Path
from zlib import crc32

from game.ui.sound.device import SOUNDS

RATE = 16_000
_LOOP = "mood_"
_RING_SECONDS = 0.5
_EDGE_SECONDS = 0.004  # A note fades in and out over this, or it would click.
_SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}

Voice = tuple[str, float, float, str]


def _harmonics(*strengths: float) -> Callable[[float], float]:
    cycle = [
        sum(part * math.sin(math.tau * rank * at / 512) for rank, part in enumerate(strengths, 1))
        for at in range(512)
    ]
    return lambda phase: cycle[int(phase * 512) % 512]


def _noise(phase: float) -> float:
    return crc32(str(int(phase) ** 3).encode()) / 2**31 - 1


_WAVES: dict[str, Callable[[float], float]] = {
    "bell": _harmonics(0.85, 0.15),
    "round": _harmonics(0.8, 0.25, -0.1),
    "reed": _harmonics(0.8, 0.15, 0.3, 0, 0.15),
    "pluck": _harmonics(0.7, 0.35, 0.2, 0.08),
    "flute": _harmonics(0.85, 0.1, 0.12),
    "noise": _noise,
    "tick": _noise,
}
_FADING = {"bell": 3, "noise": 1.5, "pluck": 2, "flute": 0.3, "tick": 7}


def build_all() -> dict[Path, bytes]:
    """The 16-bit samples that each WAV file should hold."""
    scores = tomllib.loads((SOUNDS / "sounds.toml").read_text(encoding="utf-8"))
    return {
        SOUNDS / f"{name}.wav": _mixed(voices, name.startswith(_LOOP))
        for name, voices in scores.items()
    }


def _mixed(voices: list[Voice], loops: bool) -> bytes:
    placed = [placed_notes(voice) for voice in voices]
    ends = (start + len(samples) for notes, _ in placed for start, samples in notes)
    mix = [0.0] * (placed[0][1] if loops else max(ends))
    for notes, _ in placed:
        for start, samples in notes:
            for at, sample in enumerate(samples, start):
                mix[at % len(mix)] += sample  # What rings past a loop's end comes round again.
    return struct.pack(f"<{len(mix)}h", *(round(sample * 32767) for sample in mix))


def placed_notes(voice: Voice) -> tuple[list[tuple[int, list[float]]], int]:
    """Where each note starts and its samples, then where the voice's last beat ends."""
    shape, volume, beat, text = voice
    notes, start = [], 0
    for word in text.split():
        pitches, _, beats = word.partition(":")
        length = round(beat * int(beats or 1) * RATE)
        if pitches != "-":
            notes.append((start, _note(shape, volume, pitches, length)))
        start += length
    return notes, start


@cache
def _note(shape: str, volume: float, pitches: str, length: int) -> list[float]:
    first, _, last = pitches.partition(">")
    low, high = frequency(first), frequency(last or first)
    if shape == "bell":
        length += round(_RING_SECONDS * RATE)
    sound, fading = _WAVES[shape], _FADING.get(shape, 0.6)
    samples, phase = [], 0.0
    for at in range(length):
        share = at / length
        phase += low * (high / low) ** share / RATE
        edge = min(1, min(at, length - 1 - at) / (_EDGE_SECONDS * RATE))
        samples.append(sound(phase) * volume * edge * (1 - share) ** fading)
    return samples


def frequency(note: str) -> float:
    key = _SEMITONES[note[0]] + ("#" in note) - ("b" in note)
    above_a4 = key + 12 * (int(note[-1]) - 4) - _SEMITONES["A"]
    return 440 * math.pow(2, above_a4 / 12)


if __name__ == "__main__":
    for path, frames in build_all().items():
        with wave.open(str(path), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(frames)
        print(path)
