"""Says in a few sentences whether a program is a stack."""

from alucc.alu.analysis import Analysis


def stack_summary(analysis: Analysis) -> str:
    stack = analysis.stack
    if stack.flaw:
        verdict = "It only looks like a stack" if stack.base else "It is not a stack"
        return f"{verdict}. The pattern breaks at line {stack.flaw.line}: {stack.flaw.reason}."
    is_tested = all(chunk.check is not None for chunk in stack.chunks)
    check = "a check" if is_tested else "its check, if it has one"
    return (
        f"{analysis.goal.register} is a stack in base {stack.base}. Each chunk pushes its "
        f"digit plus an offset, unless the digit equals the top plus {check}. No push "
        "can be skipped, so the stack ends empty only if each pop finds its match."
    )
