"""One reader for grids: boards in plain text, CSV, JSON and source code."""
