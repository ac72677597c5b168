"""`systems`: list the rules in schedule order."""

from argparse import Namespace

from game.cli.common import catalogue_of, print_json
from game.cli.tables import print_table
from resources.catalogue import summary


def run(args: Namespace) -> int:
    rows = [(name, summary(system)) for name, system in catalogue_of(args).systems.items()]
    if args.json:
        print_json({"systems": [{"name": name, "description": text} for name, text in rows]})
    else:
        print_table(("System", "Description"), rows)
    return 0
