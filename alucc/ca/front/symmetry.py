"""The copies that `[rotated]` and `[mirrored]` make of a rule."""

from collections.abc import Callable, Collection, Hashable

from alucc.ca.front.automaton import Offset, Rule

_TURNS = "", "turned clockwise", "turned half round", "turned counterclockwise"


def copies(rule: Rule, symmetries: Collection[str], state_count: int) -> list[Rule]:
    """The rule itself, and then each image of it that means something new."""
    if not symmetries:
        return [rule]
    sides = [rule, _mirrored(rule)] if "mirrored" in symmetries else [rule]
    distinct: dict[Hashable, Rule] = {}
    for side, image in zip(("", "mirrored"), sides, strict=False):
        for turn in _TURNS if "rotated" in symmetries else _TURNS[:1]:
            image = _turned(image) if turn else image
            named = image._replace(copy=" and ".join(filter(None, [side, turn])))
            distinct.setdefault(_meaning(image, state_count), named)
    return list(distinct.values())


def _mirrored(rule: Rule) -> Rule:
    width, height = rule.size
    return _moved(rule, (width, height), lambda x, y: (width - 1 - x, y))


def _turned(rule: Rule) -> Rule:
    width, height = rule.size
    return _moved(rule, (height, width), lambda x, y: (height - 1 - y, x))


def _moved(rule: Rule, size: Offset, place: Callable[[int, int], Offset]) -> Rule:
    reads = {place(*at): states for at, states in rule.reads.items()}
    writes = {place(*at): state for at, state in rule.writes.items()}
    return rule._replace(size=size, reads=reads, writes=writes)


def _meaning(rule: Rule, state_count: int) -> Hashable:
    """The same wherever the cells lie in their rectangle, and however `_` is spelled."""
    x0, y0 = min(rule.writes, default=(0, 0))
    reads = {at: each for at, each in rule.reads.items() if len(each) < state_count}
    return tuple(
        frozenset((x - x0, y - y0, what) for (x, y), what in side.items())
        for side in (reads, rule.writes)
    )
