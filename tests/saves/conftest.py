import shutil
import tempfile
from pathlib import Path

import pytest


@pytest.fixture
def read_only_copy():
    """Copy a folder to where any user may read it, and none but root may write."""
    with tempfile.TemporaryDirectory() as name:

        def copy(source):
            folder = shutil.copytree(source, Path(name), dirs_exist_ok=True)
            for path in (*folder.iterdir(), folder):
                path.chmod(0o555)
            return folder

        yield copy
