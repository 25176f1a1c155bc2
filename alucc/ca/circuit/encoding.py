"""How states are spread over bit planes, and what those planes are called."""

import keyword
import re
import unicodedata
from collections.abc import Collection

from alucc.ca.circuit.labels import Label, States, states_label
from alucc.ca.circuit.operations import Port
from alucc.ca.front.automaton import Automaton, Phase
from alucc.emit.names import Names

# What a kernel calls its own variables, and the letters that look like digits.
KERNEL_WORDS = frozenset(
    {"frame", "inside", "new", "np", "old", "planes", "range", "row", "rows"}
    | {"I", "O", "l"}
)


class Encoding:
    """Each state has a binary code, and plane i holds bit i of each cell's code.

    The state beyond the edges has code 0, so that empty bits stand for it.
    """

    def __init__(self, automaton: Automaton) -> None:
        self.state_names = [identifier(each.name, "state") for each in automaton.states]
        self.codes = list(range(len(automaton.states)))
        if automaton.edge:
            self.codes[0], self.codes[automaton.edge] = automaton.edge, 0
        self.planes = range(max(1, max(self.codes).bit_length()))
        names = Names(KERNEL_WORDS)
        self.plane_names = [
            names.take(self.plane_label(plane)) for plane in self.planes
        ]

    def bit(self, state: int, plane: int) -> int:
        return self.codes[state] >> plane & 1

    def states_in(self, plane: int) -> list[int]:
        return [state for state in range(len(self.codes)) if self.bit(state, plane)]

    def label(self, states: Collection[int]) -> Label:
        return states_label(self.state_names, states)

    def plane_label(self, plane: int) -> Label:
        label = self.label(self.states_in(plane))
        return Label(f"plane{plane}") if label.note else label

    def count_stems(self, phase: Phase) -> dict[States, str]:
        """How the names of each count's planes start. Long lists get a number."""
        if len(counted := phase.counted) == 1:
            return {counted[0]: "count"}
        names, labels = Names(["count"]), {each: self.label(each) for each in counted}
        return {
            each: names.take("count" if label.note else f"{label}_count")
            for each, label in labels.items()
        }

    def ports(self, phase: int) -> list[Port]:
        return [Port(phase, *plane) for plane in enumerate(self.plane_names)]


def identifier(name: str, otherwise: str) -> str:
    """A plain Python name that is like a user's name, and never a private one."""
    letters = unicodedata.normalize("NFKD", name[:32])
    plain = re.sub(r"^[0-9_]+", "", re.sub(r"[^A-Za-z0-9_]", "", letters))
    if keyword.iskeyword(plain) or plain in KERNEL_WORDS:
        return f"{plain}_"
    return plain or otherwise
