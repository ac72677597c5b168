"""The worlds' tunes, checked by their numbers."""

import cmath
import math
import wave
from itertools import pairwise

import pytest

from game.art.themes import THEMES
from game.ui.sound.device import TUNES
from tests.tools import tunes
from tests.tools.sounds import RATE, frequency

SCORES = tunes.scores()
each_tune = pytest.mark.parametrize("name", THEMES)


def stored(name):
    with wave.open(str(TUNES / f"{name}.wav")) as file:
        assert file.getparams()[:3] == (1, 1, RATE)
        return file.readframes(file.getnframes())


def timed(bar):
    """Each note or rest, with its length in steps."""
    return [(word.partition(":")[0], int(word.partition(":")[2] or 1)) for word in bar.split()]


def key_of(note):
    return round(12 * math.log2(frequency(note) / 440)) % 12


@each_tune
def test_a_tune_is_what_its_score_describes(name):
    old, new = stored(name), tunes.build(SCORES[name])
    # Another platform's sine may round differently here and there.
    is_same = old == new or all(abs(a - b) <= 1 for a, b in zip(old, new, strict=True))
    assert is_same, "run python -m tests.tools.tunes"


@each_tune
def test_a_tune_lasts_about_a_minute_unclipped_and_loops_without_a_click(name):
    samples = stored(name)
    assert 55 <= len(samples) / RATE <= 65
    assert min(samples) > 0 and max(samples) < 255
    before = max(abs(a - b) for a, b in pairwise(samples[-RATE // 10 :]))
    assert abs(samples[0] - samples[-1]) <= max(2, before)


@each_tune
def test_every_bar_is_full_and_its_melody_starts_on_its_chord(name):
    score = SCORES[name]
    assert {"A", "B"} <= set(score["form"])
    for part in map(score.get, score["form"]):
        bars = part["melody"][-1].split("|")
        backing = [voice[-1] for voice in part.get("backing", score["backing"])]
        assert len({sum(steps for _, steps in timed(bar)) for bar in bars + backing}) == 1
        for chord, bar in zip(part["chords"].split(), bars, strict=True):
            notes = tunes.over(chord, 4, "1 3 5 7" if "7" in chord else "1 3 5").split()
            assert key_of(timed(bar)[0][0]) in map(key_of, notes), (chord, bar)


@each_tune
def test_the_opening_notes_sound_in_tune(name):
    score, samples, start = SCORES[name], stored(name), 0
    for note, steps in timed(score["A"]["melody"][-1].split("|")[0]):
        length = round(score["step"] * steps * RATE)
        heard, start = samples[start : start + length], start + length
        if note != "-":
            strengths = {}
            for cents in (-100, -25, 0, 25, 100):
                turn = -1j * math.tau * frequency(note) * 2 ** (cents / 1200) / RATE
                parts = ((each - 128) * cmath.exp(turn * at) for at, each in enumerate(heard))
                strengths[cents] = abs(sum(parts))
            assert max(strengths, key=strengths.get) == 0, note
