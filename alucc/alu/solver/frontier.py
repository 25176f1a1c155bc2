"""Advances many runs by one digit, with NumPy, and merges those that become equal."""

from typing import NamedTuple

import numpy as np

from alucc.alu.front.limits import MAX_VALUE_BITS
from alucc.alu.optimize import operations as ops
from alucc.alu.solver.answer import LimitReached
from alucc.alu.solver.arrays import Array, bytes_each
from alucc.alu.solver.budget import Budget
from alucc.alu.solver.levels import Level, Step
from alucc.ir.graph import CONSTANT, INPUT, Node, last_users
from alucc.ir.ranges import Range

_MAX_VALUES = Range(-(1 << MAX_VALUE_BITS), 1 << MAX_VALUE_BITS)
# States that are advanced together, few enough to stay in the cache.
_BLOCK_ROWS = 4096
_BLOCK_BYTES = 1 << 22
# What merging needs for each surviving run, besides its values.
_MERGING_BYTES = 56
# An edge of 32 bits, and whether its run survived.
_MOVE_BYTES = 5
# A block holds many values at once, so that each gets this share of the budget.
_BLOCK_SHARE = 0.01
# Marking every possible key beats sorting, while they are at most so many for each row.
_KEYS_A_ROW = 4


class TooWide(Exception):
    """The next frontier does not fit in the room that it was given."""


class Frontier(NamedTuple):
    """Distinct states, one in each row: a column for each live value."""

    rows: int
    columns: dict[Node, Array]

    def part(self, start: int, stop: int) -> "Frontier":
        columns = {node: column[start:stop] for node, column in self.columns.items()}
        return Frontier(min(stop, self.rows) - start, columns)


class _Value(NamedTuple):
    """An array that broadcasts to states by digits, and bounds on what it holds."""

    array: Array
    range: Range


def advance(
    frontier: Frontier, level: Level, digits: range, room: float, budget: Budget
) -> tuple[Frontier, Array]:
    """The next frontier, and its row for each old row and digit, or else -1."""
    widest = max(_bits(step.required) for step in level.steps)
    block_bytes = min(_BLOCK_BYTES, budget.bytes * _BLOCK_SHARE)
    row_bytes = len(digits) * bytes_each(widest)
    block = max(1, min(_BLOCK_ROWS, int(block_bytes) // row_bytes))
    room -= frontier.rows * len(digits) * _MOVE_BYTES
    masks = []
    pieces: dict[Node, list[Array]] = {node: [] for node in level.live}
    for start in range(0, frontier.rows, block):
        mask, columns = _run(frontier.part(start, start + block), level, digits, budget)
        masks.append(mask)
        room -= int(mask.sum()) * _MERGING_BYTES
        for node, column in columns.items():
            pieces[node].append(column)
            bits = _bits(_measured(column)) if column.dtype == object else 0
            room -= len(column) * (bytes_each(bits) + 8)
        if room < 0:
            raise TooWide
    survived = np.concatenate(masks)
    columns = {node: np.concatenate(pieces.pop(node)) for node in level.live}
    rows, numbers = _numbered(list(columns.values()), int(survived.sum()), budget)
    edges = np.full(survived.shape, -1, np.int32)
    edges[survived] = numbers
    examples = np.empty(rows, np.intp)
    examples[numbers] = np.arange(len(numbers))
    return Frontier(rows, {n: c[examples] for n, c in columns.items()}), edges


def _run(
    states: Frontier, level: Level, digits: range, budget: Budget
) -> tuple[Array, dict[Node, Array]]:
    """Which runs survive the level, and their live values."""
    values = {
        node: _Value(column[:, None], _measured(column))
        for node, column in states.columns.items()
    }
    last_user = last_users(step.node for step in level.steps)
    for node in level.live:
        last_user.pop(node, None)
    alive = np.ones((states.rows, len(digits)), bool)
    for step in level.steps:
        budget.tick("searching")
        node = step.node
        operands = [values.get(arg) or _constant(arg) for arg in node.args]
        if node.op is INPUT:
            value = _Value(np.array([digits], np.int64), node.range)
        elif node.op is CONSTANT:
            value = _constant(node)
        elif node.op.is_check:
            [value] = operands
            if node.op is ops.NONZERO:
                alive &= value.array != 0
        else:
            value = _calculate(node, operands)
        values[node] = _confined(value, step, alive)
        for arg in node.args:
            if last_user.get(arg) is node:
                values.pop(arg, None)
    return alive, {
        node: np.broadcast_to(values[node].array, alive.shape)[alive]
        for node in level.live
    }


def _calculate(node: Node, operands: list[_Value]) -> _Value:
    assert node.op.bounds
    spans = [operand.range for operand in operands]
    if _bits(node.op.bounds(*spans)) > 62:
        spans = [_measured(operand.array) for operand in operands]
    if not all(span.within(_MAX_VALUES) for span in spans):
        raise LimitReached(
            f"a value at line {node.line} passes the limit of {MAX_VALUE_BITS:,} bits"
        )
    span = node.op.bounds(*spans)
    kind = np.int64 if max(map(_bits, [span, *spans])) < 64 else object
    arrays = [operand.array.astype(kind, copy=False) for operand in operands]
    return _Value(ops.EVALUATE[node.op](*arrays), span)


def _confined(value: _Value, step: Step, alive: Array) -> _Value:
    """Ends the runs whose value leaves its required range, and keeps theirs small."""
    array, span = value
    if span.within(step.required):
        return value
    if step.modulus:
        array = array % step.modulus
    else:
        low, high = span = _measured(array).intersection(step.required)
        if low > high:
            alive[:] = False
            return _Value(np.zeros((1, 1), np.int64), ops.ZERO)
        fits = (array >= low) & (array <= high)
        alive &= fits
        array = np.where(fits, array, np.array(low, array.dtype))
    span = step.required if step.modulus else span
    return _Value(
        array.astype(np.int64, copy=False) if _bits(span) < 64 else array, span
    )


def _constant(node: Node) -> _Value:
    kind = np.int64 if _bits(node.range) < 64 else object
    return _Value(np.array([[node.value]], kind), node.range)


def _measured(array: Array) -> Range:
    return Range(int(array.min()), int(array.max())) if array.size else ops.ZERO


def _bits(span: Range) -> int:
    size = max(-span.low, span.high)
    return MAX_VALUE_BITS if isinstance(size, float) else size.bit_length()


def _numbered(columns: list[Array], rows: int, budget: Budget) -> tuple[int, Array]:
    """How many distinct rows there are, and a number for each, the same for equals."""
    keys, size = np.zeros(rows, np.int64), 1
    for column in columns:
        budget.tick("searching")
        if column.dtype == object:
            column = _first_rows(column, budget)
        low, high = map(int, _measured(column))
        if high - low >= 1 << 62:
            width, column = _ranked(column)
        else:
            width, column = high - low + 1, column - low
        if size * width >= 1 << 63:
            (size, keys), (width, column) = _ranked(keys), _ranked(column)
        keys, size = keys * width + column, size * width
    if size > _KEYS_A_ROW * rows:
        return _ranked(keys)
    seen = np.zeros(size, bool)
    seen[keys] = True
    ranks = seen.cumsum(dtype=np.int32)
    return int(seen.sum()), ranks[keys] - 1


def _first_rows(column: Array, budget: Budget) -> Array:
    """For each object, the first row that has it. Sorting objects would be slow."""
    firsts: dict[int, int] = {}
    rows = np.empty(len(column), np.int64)
    for start in range(0, len(column), _BLOCK_ROWS):
        budget.tick("searching")
        block = enumerate(column[start : start + _BLOCK_ROWS].tolist(), start)
        rows[start : start + _BLOCK_ROWS] = [
            firsts.setdefault(v, at) for at, v in block
        ]
    return rows


def _ranked(column: Array) -> tuple[int, Array]:
    distinct, inverse = np.unique(column, return_inverse=True)
    return len(distinct), inverse
