"""Other copies of the game, and disks that really refuse."""

import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX limits and permissions")

PRELUDE = """
import itertools, os, sys
from pathlib import Path
from game.formats.text import decode
from game.saves.atomic import write_atomically
from game.saves.progress import Progress
from game.saves.settings import SettingsStore
from resources.files import home

def limit_files_to(size):
    import resource
    _, most = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (most if size is None else size, most))

def give_up_root():
    if os.geteuid() == 0:  # Root writes whatever the permissions say.
        decode(bytes([233]))  # Python's own files may be out of reach afterwards.
        os.setuid(65534)
"""


def start(script, *arguments):
    return subprocess.Popen(
        [sys.executable, "-u", "-c", PRELUDE + textwrap.dedent(script), *map(str, arguments)],
        cwd=Path(__file__).parents[2],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def output_of(process):
    output, _ = process.communicate(timeout=60)
    assert process.returncode == 0, output
    return output


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.name != ".lock"}
