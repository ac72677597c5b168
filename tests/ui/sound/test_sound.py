import io
import re
import struct
import threading
import wave
from concurrent.futures import Future
from itertools import count
from types import SimpleNamespace

import pytest

import systems
from game import load
from game.play.session import Session
from game.ui.sound import device, mixer
from game.ui.sound.files import MOST_BYTES, playable
from game.ui.sound.mixer import Mixer
from game.ui.sound.soundtrack import Soundtrack
from resources.files import DATA
from tests.boards import level, level_text
from tests.tools.sounds import build_all


class NoThread:
    """An executor that does its work at once."""

    def __init__(self, *arguments):
        pass

    def submit(self, work):
        done = Future()
        done.set_result(work())
        return done


@pytest.fixture
def players(monkeypatch):
    """The live players of a stand-in device, on a clock that gains 0.1 s at every look."""
    live = []

    class Player:
        def queue(self, source):
            self.name, self.seconds = source

        def push_handlers(self, on_eos):
            self.end = on_eos

        def pop_handlers(self):
            pass

        def on_eos(self):
            self.has_gone_round = True

        def play(self):
            live.append(self)

        def pause(self):
            pass

        def delete(self):
            live.remove(self)

    def load(name, file, streaming):
        with wave.open(file) as sound:
            return name.removesuffix(".wav"), sound.getnframes() / sound.getframerate()

    media = SimpleNamespace(Player=Player, load=load)
    monkeypatch.setattr(device, "ThreadPoolExecutor", NoThread)
    monkeypatch.setattr(device, "_open_device", lambda: media)
    monkeypatch.setattr(mixer, "time", SimpleNamespace(monotonic=count(1, 0.1).__next__))
    return live


def samples(frames):
    return struct.unpack(f"<{len(frames) // 2}h", frames)


def test_the_wav_files_are_what_the_score_describes():
    built = build_all()
    assert set(built) == set(device.SOUNDS.glob("*.wav"))
    for path, frames in built.items():
        with wave.open(str(path)) as file:
            stored = samples(file.readframes(file.getnframes()))
        # Another platform's sine may round differently here and there.
        differences = sum(a != b for a, b in zip(stored, samples(frames), strict=True))
        assert differences < len(stored) / 50, "run python -m tests.tools.sounds"
        assert max(stored) > 1000, f"{path.name} is too quiet to hear"


def test_every_event_has_a_sound():
    files = [*(DATA / "mods").glob("*.py"), *DATA.parents[1].glob(f"{systems.__name__}/**/*.py")]
    events = {name for f in files for name in re.findall(r'emit\("(\w+)"', f.read_text("utf-8"))}
    assert "won" in events
    # The first three come with another event, whose sound stands for both. The last is bookkeeping.
    assert events - mixer.built_in_sounds() <= {
        "fright",
        "respawn",
        "beam_moved",
        "pressed_in_freeze",
    }


def test_the_pool_keeps_only_the_newest_sounds(players):
    sound = Mixer()
    for name in ["push"] * 300 + ["a mod's own", "won"]:
        sound.play(name)
    assert [player.name for player in players] == ["push"] * (device.VOICES - 1) + ["won"]
    sound.close()
    assert not players


def test_no_effect_is_too_short_to_fill_pulseaudios_buffer(players):
    for name in mixer.built_in_sounds():
        Mixer().play(name)
    assert min(player.seconds for player in players) == 0.5


def test_at_its_end_an_effect_is_freed_and_a_loop_goes_round(players):
    speaker = device.AudioDevice()
    speaker.play("push", 1)
    speaker.loop({"mood_calm": 1})
    for player in list(players):
        player.end()
    assert [(player.name, player.has_gone_round) for player in players] == [("mood_calm", True)]


def test_a_slow_driver_does_not_hold_up_the_caller(monkeypatch):
    returned, waits = threading.Event(), []
    monkeypatch.setattr(device, "_open_device", lambda: waits.append(returned.wait(20)))
    sound = Mixer()
    sound.play("push")
    returned.set()
    sound.close()
    assert waits == [True]


def test_volume_and_mute(players):
    Mixer(muted=True).play("won")
    Mixer(volume=0).play("won")
    Mixer(volume=0.5).play("won")
    assert [player.volume for player in players] == [0.25]


def test_the_background_follows_the_ghosts(players):
    sound, session = Mixer(), Session(level("Po  C#."))

    def heard(world):
        for _ in range(5):
            sound.follow(world)
        return [player.name for player in players if player.loop]

    assert heard(session.world) == ["mood_chase"]
    session.steer("right")
    session.tick()
    assert heard(session.world) == ["mood_fright"]
    while not any(event.name == "ghost_eaten" for event in session.world.events):
        session.tick()
    assert heard(session.world) == ["mood_retreat"]
    assert heard(None) == []
    sound.music = False
    assert heard(session.world) == []


def test_a_tune_gives_way_only_to_fright_and_never_starts_again(players):
    sound, session = Mixer(), Session(level("Po  C#."))

    def heard(world, tune):
        for _ in range(5):
            sound.follow(world, tune)
        return [player.name for player in players if player.volume]

    assert heard(None, "keep") == ["keep"]
    [first] = players
    assert heard(session.world, "keep") == ["keep"]
    session.steer("right")
    session.tick()
    assert heard(session.world, "keep") == ["mood_fright"]
    assert heard(Session(level("P+@")).world, "keep") == ["keep"]
    assert players == [first]
    assert heard(None, "works") == ["works"]
    sound.music = False
    assert heard(None, "works") == [] == players


@pytest.mark.parametrize(
    ("board", "settings", "mood"),
    [("P+@", {}, "calm"), ("P#G.", {}, "roam"), ("P#C" + "." * 30, {"difficulty": 1}, "roam")],
)
def test_the_opening_mood(board, settings, mood):
    session = Session(level(board, **settings))
    session.tick()
    assert mixer.mood_of(session.world) == f"mood_{mood}"


@pytest.mark.parametrize("outcome", [None, OSError("unplugged")])
def test_a_missing_or_failing_device_is_tried_once_and_only_when_needed(monkeypatch, outcome):
    tries = []

    def open_device():
        tries.append(outcome)
        if outcome:
            raise outcome

    monkeypatch.setattr(device, "_open_device", open_device)
    sound = Mixer()
    sound.follow(None)
    assert not tries
    sound.play("won")
    sound.play("lost")
    sound.close()
    assert len(tries) == 1


def wav(frames=b"\0\x40" * 8000, width=2, channels=1, rate=8000):
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((channels, width, rate, 0, "NONE", ""))
        sound.writeframes(frames)
    return file.getvalue()


def step_on_a_bell(folder, kinds, mods=()):
    """The warnings that come of two steps to the right."""
    path = folder / "pack.toml"
    path.write_text(level_text("Pee+@", kinds, {"e": "bell"}, pace="turns"), encoding="utf-8")
    session, said = Session(load(path, mods)[0]), []
    soundtrack = Soundtrack(Mixer(), session.world.catalogue.kinds, said.append)
    for _ in range(2):
        assert session.move("r")
        soundtrack.play(session.world.events)
    return said


def bell(sound, name="bell"):
    return f"[kind.{name}]\nSounds = {{ sound = '{sound}', when = 'entered' }}\n"


def test_a_kinds_own_sound_replaces_the_stock_one(players, tmp_path):
    assert not step_on_a_bell(tmp_path, bell("chime") + "Becomes = { when = 'entered' }")
    assert [player.name for player in players] == ["chime", "chime"]


def test_a_sound_is_found_beside_the_mod_that_named_it(players, tmp_path):
    (mods := tmp_path / "mods").mkdir()
    (mods / "ding.wav").write_bytes(wav())
    (mods / "gongs.toml").write_text("format = 1\n" + bell("ding.wav", "gong"), encoding="utf-8")
    kinds = "[kind.bell]\nextends = 'gong'\nLook = { sheet = 'mine.png' }"
    assert not step_on_a_bell(tmp_path, kinds, [mods / "gongs.toml"])
    assert [(player.name, player.seconds) for player in players] == [("own", 1)] * 2


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("chyme", None, "the nearest is 'chime'"),
        ("a.wav", None, "is not beside"),
        ("../a.wav", None, "outside its pack's folder"),
        ("a.wav", b"", "cut short"),
        ("a.wav", b"ID3 and so on", "not a PCM WAV file"),
        ("a.wav", wav(channels=4), "mono or stereo"),
        ("a.wav", bytes(MOST_BYTES + 1), "limit of 5 MB"),
    ],
    ids=range(7),
)
def test_a_sound_that_cannot_be_played_is_one_message(players, tmp_path, name, content, said):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    [message] = step_on_a_bell(tmp_path, bell(name))
    assert said in message and not players


@pytest.mark.parametrize("sample", [b"\xc0", b"\7\0\x40", b"\7\7\0\x40"], ids=len)
def test_any_depth_plays_as_sixteen_bits(sample):
    assert playable(wav(sample * 8000, len(sample))) == wav()
