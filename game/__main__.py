"""`python -m game`, and the start of the stand-alone build."""

import sys

from game.cli import main

if __name__ == "__main__":
    if getattr(sys, "frozen", False):
        from multiprocessing import freeze_support

        freeze_support()  # In a stand-alone build, each worker process starts here too.
    sys.exit(main())
