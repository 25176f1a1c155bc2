"""The solver's answers as text."""

from alucc.alu.solver.answer import LimitReached, Solution, padded

ANSWERS = ("largest", "smallest", "count")


def answer_texts(answer: Solution | LimitReached, length: int) -> dict[str, str | None]:
    """The answers that are known."""
    texts: dict[str, str | None] = {}
    for name in ANSWERS:
        if (value := getattr(answer, name)) is not None:
            texts[name] = str(value) if name == "count" else padded(value, length)
        elif isinstance(answer, Solution):
            texts[name] = None
    return texts


def answer_lines(answer: Solution | LimitReached, length: int) -> list[str]:
    texts = answer_texts(answer, length)
    lines = [f"{name:<9} {text or '(no digits)'}" for name, text in texts.items()]
    if isinstance(answer, Solution):
        lines = lines if answer.count else ["no valid number"]
        lines.append(f"found by  {answer.method}")
    return lines
