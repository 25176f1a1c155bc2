"""The ALU compiler from end to end."""

from functools import cached_property

from alucc.alu.analysis import Analysis
from alucc.alu.backend import answers
from alucc.alu.backend.run_function import add_run
from alucc.alu.backend.validator import add_is_valid
from alucc.alu.front.goal import Goal
from alucc.diagnostics import Source, counted
from alucc.emit.module import Module
from alucc.ir.passes import Stage, run_passes


class ProgramCompilation:
    def __init__(
        self, source: Source, goal: Goal, backend: str, optimize: bool
    ) -> None:
        self.analysis = Analysis(source, goal)
        self._has_mask = backend == "numba"
        self._optimize = optimize

    @property
    def stages(self) -> list[Stage]:
        if self._optimize:
            return self.analysis.stages
        return run_passes(self.analysis.lowered.graph, [])

    @cached_property
    def module(self) -> Module:
        analysis, optimize = self.analysis, self._optimize
        module = Module(self._docstring(), needs_file=self._has_mask)
        pairs = answers.solved_pairs(analysis) if optimize else None
        if pairs:
            answers.add_constants(module, pairs)
        add_is_valid(module, analysis, optimize)
        if pairs:
            answers.add_solutions(module, analysis, pairs)
        add_run(module, analysis, optimize)
        if self._has_mask:
            from alucc.alu.backend.mask import add_valid_mask

            add_valid_mask(module, analysis, has_tables=optimize)
        return module

    def _docstring(self) -> str:
        goal, length = self.analysis.goal, self.analysis.length
        return (
            f"Compiled by alucc from {self.analysis.program.source.title}.\n\n"
            f"A number is valid if it has {counted(length, 'digit')}, each from "
            f"{goal.digits[0]} to {goal.digits[-1]}, on which the program\n"
            f"ends with {goal.ending} and no fault."
        )
