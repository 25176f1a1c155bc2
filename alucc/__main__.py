"""The process behind `alucc` and `python -m alucc`."""

import gc
import io
import sys


def main() -> None:
    # Imports and graphs leave no garbage in cycles, so the collector can rest.
    gc.set_threshold(1_000_000)
    from alucc.cli.main import execute

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    code = execute(sys.argv[1:])
    # Else Python would search all that was imported once more before it exits.
    gc.freeze()
    sys.exit(code)


if __name__ == "__main__":
    main()
