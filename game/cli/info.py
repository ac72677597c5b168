"""`info`: list a file's levels."""

from argparse import Namespace

from game.cli.common import load_levels, print_json

_JSON_KEYS = ("number", "title", "pace", "width", "height", "counts", "error")


def run(args: Namespace) -> int:
    levels = load_levels(args)
    pack = levels[0].pack
    if args.json:
        entries = [{key: getattr(level, key) for key in _JSON_KEYS} for level in levels]
        print_json({"format": pack.format, "levels": entries})
        return 0
    byline = f" by {pack.author}" if pack.author else ""
    print(f"{pack.title or args.file}{byline} ({pack.format})")
    # Not a rich table, which would take longer than reading a file of 1,000 levels.
    width = min(max(len(level.title) for level in levels), 40)
    for level in levels:
        counts = ", ".join(f"{count} {kind}" for kind, count in sorted(level.counts.items()))
        size = f"{level.width} x {level.height}"
        about = f"broken: {level.error}" if level.error else counts
        print(f"{level.number:>4}  {level.title:<{width}}  {level.pace:<8}  {size:<9}  {about}")
    return 0
