"""Putting systems in order."""

from collections.abc import Iterable
from graphlib import CycleError, TopologicalSorter

from resources.errors import LevelError, unknown
from systems.engine.system import Stage, System


def in_order(systems: Iterable[type[System]]) -> list[type[System]]:
    """By stage and then as registered. The system that says `before` or `after` moves."""
    by_stage = sorted(systems, key=lambda system: min(system.stages, default=Stage.UPDATE))
    by_name = {system.name: system for system in by_stage}
    rank: dict[str, float] = {name: place for place, name in enumerate(by_name)}
    graph: TopologicalSorter[str] = TopologicalSorter()
    for name, system in by_name.items():
        for other in (*system.before, *system.after):
            if other not in by_name:
                raise LevelError(f"system {name!r}: {unknown('system', other, by_name)}")
        graph.add(name, *system.after)
        for other in system.before:
            graph.add(other, name)
            rank[name] = min(rank[name], rank[other] - 0.5)
    try:
        graph.prepare()
    except CycleError as error:
        raise LevelError(f"systems cannot be ordered: {' before '.join(error.args[1])}") from None
    ordered = []
    ready: list[str] = []
    while graph.is_active():
        ready = sorted((*ready, *graph.get_ready()), key=rank.__getitem__)
        ordered.append(by_name[ready[0]])
        graph.done(ready.pop(0))
    return ordered


def slots(systems: list[System]) -> list[tuple[Stage, System]]:
    """The order of `process` calls. A system with more stages than one comes round again."""
    found = [(min(system.stages), system) for system in systems if system.stages]
    for system in systems:
        for stage in sorted(system.stages)[1:]:
            # Those that asked for a place of their own may have left their stage, so are no guide.
            earlier = [
                place
                for place, (other_stage, other) in enumerate(found)
                if other is system or (other_stage <= stage and not (other.before or other.after))
            ]
            found.insert(earlier[-1] + 1, (stage, system))
    return found
