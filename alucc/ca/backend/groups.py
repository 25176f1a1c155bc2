"""Splits a step into groups of phases, each of which runs on one supply of margins."""

from typing import NamedTuple

from alucc.ca.circuit.kernels import Kernel, combined_reach
from alucc.ca.front.automaton import Offset

# The margin of a tile, and as far as one phase can reach.
MAX_REACH = 6


class Group(NamedTuple):
    kernels: list[Kernel]

    @property
    def reach(self) -> Offset:
        return combined_reach([kernel.reach for kernel in self.kernels])

    @property
    def until_still(self) -> bool:
        return self.kernels[0].until_still


def plan_groups(kernels: list[Kernel]) -> list[Group]:
    """Most rules make one group. A phase that repeats is a group of its own."""
    groups: list[Group] = []
    for kernel in kernels:
        assert max(kernel.reach) <= MAX_REACH
        if groups and not kernel.until_still and not groups[-1].until_still:
            joined = Group([*groups[-1].kernels, kernel])
            if max(joined.reach) <= MAX_REACH:
                groups[-1] = joined
                continue
        groups.append(Group([kernel]))
    return groups
