"""`python -m game.autopilot`, whose command is in `game.cli`."""

import sys

from game.cli.autopilot import main

if __name__ == "__main__":
    sys.exit(main())
