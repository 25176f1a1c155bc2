"""Compares two programs, by the cheapest means that settles each claim."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from random import Random

from alucc.alu.closed_form.forms import NoClosedForm
from alucc.alu.closed_form.number_sets import NumberSet
from alucc.alu.closed_form.partial_sums import TooHard
from alucc.alu.closed_form.question import Question
from alucc.alu.closed_form.systems import solved_cases
from alucc.alu.comparison.joining import Joint, accepting, checks_of
from alucc.alu.comparison.verdict import Comparison
from alucc.alu.front.goal import Goal
from alucc.alu.front.syntax import Program
from alucc.alu.solver import strategies
from alucc.alu.solver.answer import BudgetSpent, LimitReached, padded
from alucc.alu.solver.asking import polished, rough_question
from alucc.alu.solver.budget import Budget
from alucc.alu.solver.running import ValueLimit, outcome
from alucc.diagnostics import CompileError, counted

# So many runs show, 49 times in 50, a difference that needs one digit to match.
_SAMPLES = 32
# Valid numbers mostly take one path, so that a few show most slips.
_VALID_SAMPLES = 4
# A count can be hopeless where the other means are quick.
_SHARE_FOR_COUNTING = 0.25


def compare_programs(a: Program, b: Program, goal: Goal, budget: Budget) -> Comparison:
    """Raises LimitReached, with what is certain by then."""
    if len(a.inputs) != len(b.inputs):
        fewer, more = sorted((a, b), key=lambda program: len(program.inputs))
        raise CompileError(
            f"the programs read {len(a.inputs):,} and {counted(len(b.inputs), 'digit')}",
            more.source,
            more.inputs[len(fewer.inputs)].span,
            help="the other program has no inp to match this one",
        )
    comparer = _Comparer(a, b, goal, budget)
    try:
        comparer.settle()
    except LimitReached as limit:
        limit.same_valid, limit.same_result = comparer.same_valid, comparer.same_result
        limit.witness = comparer.witness
        raise
    assert comparer.same_valid is not None and comparer.same_result is not None
    return Comparison(comparer.same_valid, comparer.same_result, comparer.witness)


class _Refuted(Exception):
    """A witness has ended the attempt at a proof."""


class _Comparer:
    """A claim is None until it is settled."""

    def __init__(self, a: Program, b: Program, goal: Goal, budget: Budget) -> None:
        self._programs = a, b
        self._goal = goal
        self._budget = budget
        self._length = len(a.inputs)
        self._tick = budget.ticker("comparing")
        self._questions: list[Question] = []
        self.same_valid: bool | None = None
        self.same_result: bool | None = None
        self.witness: str | None = None

    def settle(self) -> None:
        if not self._length:
            self.same_result = not self._run("")
            self.same_valid = self.same_valid is None
            return
        a, b = self._questions = [
            rough_question(p, self._goal, self._budget) for p in self._programs
        ]
        orders = [(a, b)]
        if any(node.op.is_check for node in a.graph.nodes):
            orders.append((checks_of(b), checks_of(a)))
        joints = self._joined(orders, "same_result")
        if joints and all(joint.is_one_program for joint in joints):
            self.same_valid = self.same_result = True
            return
        # Validity is often the easier claim, and it can refute the other.
        valid_a, valid_b = accepting(a), accepting(b)
        samples = self._valid_samples()
        while self.same_valid is None and (sample := next(samples, None)):
            self._try(sample)
        if self.same_valid is None:
            with suppress(TooHard, BudgetSpent):
                self._compare_sets(a, b, valid_a, valid_b)
        if self.same_result is None and not self._find_witness(joints):
            self.same_valid = self.same_result = True
        if self.same_valid is None:
            # Verdicts can be plainly equal where the results are not.
            verdicts = checks_of(valid_a), checks_of(valid_b)
            joints = self._joined([verdicts, verdicts[::-1]], "same_valid")
            if not all(joint.is_one_program for joint in joints):
                orders = [(valid_a, b), (valid_b, a)]
                self._find_witness(self._joined(orders, "same_valid"))
            self.same_valid = self.same_valid is None

    def _joined(
        self, orders: list[tuple[Question, Question]], claim: str
    ) -> list[Joint]:
        """Each pair with its equal nodes merged, or none if that refutes the claim."""

        def try_number(digits: str) -> None:
            self._try(digits)
            if getattr(self, claim) is False:
                raise _Refuted

        try:
            return [self._joint(first, second, try_number) for first, second in orders]
        except _Refuted:
            return []

    def _joint(
        self, a: Question, b: Question, try_number: Callable[[str], None]
    ) -> Joint:
        joint = Joint(a, self._tick)
        if joint.add(b).is_one_program:
            return joint
        samples = []
        for sample in self._samples():
            try_number(sample)
            samples.append(sample)
        # Most comparisons have ended by now, and need not import it.
        from alucc.alu.comparison.merging import Merger

        joint = Joint(polished(a, self._budget), self._tick)
        merger = Merger(joint, samples, self._budget, try_number)
        return joint.add(polished(b, self._budget), merger)

    def _samples(self) -> Iterator[str]:
        """Random numbers, and early on valid ones, which take paths that those miss."""
        random, digits = Random(0), list(map(str, self._goal.digits))
        for drawn in range(1, _SAMPLES + 1):
            yield "".join(random.choices(digits, k=self._length))
            if drawn == _VALID_SAMPLES:
                yield from self._valid_samples()

    def _valid_samples(self) -> Iterator[str]:
        """Of each program that has a closed form."""
        random = Random(0)
        for question in self._questions:
            with suppress(NoClosedForm):
                _, numbers = next(solved_cases(question, tick=self._tick), (None, None))
                for _ in range(_VALID_SAMPLES):
                    if numbers:
                        rank = random.randrange(numbers.count())
                        yield padded(numbers.number_at(rank), self._length)

    def _compare_sets(
        self, a: Question, b: Question, valid_a: Question, valid_b: Question
    ) -> None:
        """Two sets are equal if each has no more numbers than they have in common."""
        budget = self._budget.share(_SHARE_FOR_COUNTING)

        def solved(question: Question) -> NumberSet:
            return strategies.solve(question, budget, strategies.STRATEGIES[:1])[0]

        sets = solved(a), solved(b)
        common = solved(Joint(valid_a, self._tick).add(valid_b).where_both_end())
        for numbers in sets:
            if numbers.count() > common.count():
                self._confirm(_first_missing(numbers, common))
                return
        self.same_valid = True

    def _find_witness(self, joints: list[Joint]) -> bool:
        for question in (each for joint in joints for each in joint.differences()):
            if (number := strategies.any_number(question, self._budget)) is not None:
                self._confirm(number)
                return True
        return False

    def _try(self, digits: str) -> None:
        with suppress(ValueLimit):
            self._run(digits)

    def _confirm(self, number: int) -> None:
        if not self._run(padded(number, self._length)):
            raise AssertionError(f"the interpreter finds no difference on {number}")

    def _run(self, digits: str) -> bool:
        """Whether the programs differ on a number. Keeps what that shows."""
        goal = self._goal
        ends = [
            outcome(p, map(int, digits), goal, self._budget) for p in self._programs
        ]
        a, b = (end if isinstance(end, int) else None for end in ends)
        if a == b:
            return False
        if goal.value in (a, b):
            self.same_valid, self.witness = False, digits
        elif self.witness is None:
            self.witness = digits
        self.same_result = False
        return True


def _first_missing(numbers: NumberSet, subset: NumberSet) -> int:
    """From there on, each number has a higher rank than in the smaller subset."""
    low, high = 0, subset.count()
    while low < high:
        middle = (low + high) // 2
        if numbers.number_at(middle) == subset.number_at(middle):
            low = middle + 1
        else:
            high = middle
    return numbers.number_at(low)
