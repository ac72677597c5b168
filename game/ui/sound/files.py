"""The WAV files that mods and packs bring."""

import io
import wave
from pathlib import Path

from game.formats.paths import file_beside
from resources.errors import InputError

MOST_BYTES = 5_000_000
_LEAST_SECONDS = 0.5  # PulseAudio waits for a full buffer, and so would never play a shorter sound.
_SIGNED = bytes(byte ^ 0x80 for byte in range(256))  # Only 8-bit samples are unsigned.


def read_beside(folders: list[Path], name: str) -> bytes:
    """The sound of this name in the first folder that has it, ready to play, or an InputError."""
    shown = f"The sound {name[:80]!r}"
    try:
        paths = [file_beside(folder, name) for folder in folders]
        if not (path := next(filter(Path.is_file, paths), None)):
            raise InputError(f"{shown} is not beside the file that names it")
        if path.stat().st_size > MOST_BYTES:
            raise InputError(f"{shown} is past the limit of {MOST_BYTES // 10**6} MB")
        return playable(path.read_bytes())
    except OSError as error:
        raise InputError(f"{shown} cannot be read: {error.strerror}") from None
    except (wave.Error, EOFError, RuntimeError) as error:  # The last is for a chunk's false length.
        cause = str(error) or "it is cut short"
        raise InputError(f"{shown} is not a PCM WAV file: {cause}") from None


def playable(data: bytes) -> bytes:
    """A WAV file in 16 bits, which every driver takes, with silence after it if it is short."""
    with wave.open(io.BytesIO(data)) as sound:
        channels, width, rate = sound.getparams()[:3]
        if channels > 2 or width > 4 or not 1000 <= rate <= 192_000:
            raise wave.Error("use mono or stereo, of 8 to 32 bits, at 1 to 192 kHz")
        frames = sound.readframes(min(sound.getnframes(), len(data)))
    frames = frames[: len(frames) - len(frames) % (width * channels)]
    samples = bytearray(2 * len(frames) // width)
    if width == 1:
        samples[1::2] = frames.translate(_SIGNED)
    else:
        samples[::2], samples[1::2] = frames[width - 2 :: width], frames[width - 1 :: width]
    copy = io.BytesIO()
    with wave.open(copy, "wb") as out:
        out.setparams((channels, 2, rate, 0, "NONE", ""))
        out.writeframes(samples.ljust(int(_LEAST_SECONDS * rate) * 2 * channels, b"\0"))
    return copy.getvalue()
