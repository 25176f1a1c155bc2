from types import ModuleType

import numpy as np

from alucc.ca.compiler import compile_automaton
from alucc.diagnostics import Source


def load_uncompiled(text, **options):
    """The numba back end's code, run by Python: quick to start, and bounds-checked."""
    compilation = compile_automaton(Source("rules.ca", text), "numba", **options)
    module = ModuleType("uncompiled")
    exec(compilation.module.draft(), vars(module))
    module.compiled_loop = np.errstate(over="ignore")
    return compilation.automaton, module
