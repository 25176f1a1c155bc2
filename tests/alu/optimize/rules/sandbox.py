"""Loads a module of rules so that it can run on unknowns, and records what it reaches.

Python does not let an object answer `is`, so `is` and `in` become calls. Each statement,
each side of a conditional and each operand of `and` and `or` leaves a mark when it runs.
"""

import ast
import inspect

from alucc.alu.optimize import linear
from alucc.alu.optimize.rules import matching
from tests.alu.optimize.rules import symbolic


class Sandbox(ast.NodeTransformer):
    def __init__(self, source):
        self.places, self.reached = [], set()
        self.names = {"_same": symbolic.same, "_among": symbolic.among}
        self.names["_reach"] = self.reached.add
        tree = ast.parse(source)
        for function in tree.body:
            if isinstance(function, ast.FunctionDef):
                # The first statement is the docstring, if there is one.
                start = int(ast.get_docstring(function) is not None)
                function.body[start:] = self._marked(function.body[start:])
        exec(compile(ast.fix_missing_locations(tree), "<rules>", "exec"), self.names)

    def unreached(self):
        return [text for at, text in enumerate(self.places) if at not in self.reached]

    def visit_Compare(self, node):
        self.generic_visit(node)
        for test in node.ops:
            if isinstance(test, ast.Is | ast.IsNot | ast.In | ast.NotIn):
                [right] = node.comparators
                name = "_same" if isinstance(test, ast.Is | ast.IsNot) else "_among"
                call = ast.Call(ast.Name(name, ast.Load()), [node.left, right], [])
                is_negated = isinstance(test, ast.IsNot | ast.NotIn)
                return ast.UnaryOp(ast.Not(), call) if is_negated else call
        return node

    def visit_IfExp(self, node):
        sides = [self._watched(side) for side in (node.body, node.orelse)]
        return ast.IfExp(self.visit(node.test), *sides)

    def visit_BoolOp(self, node):
        return ast.BoolOp(node.op, [self._watched(value) for value in node.values])

    def _watched(self, node):
        return ast.BoolOp(ast.Or(), [self._mark(node), self.visit(node)])

    def _mark(self, node):
        self.places.append(f"line {node.lineno}: {ast.unparse(node)}")
        place = ast.Constant(len(self.places) - 1)
        return ast.Call(ast.Name("_reach", ast.Load()), [place], [])

    def _marked(self, statements):
        marked = []
        for statement in statements:
            marked.append(ast.Expr(self._mark(statement)))
            blocks = {n: getattr(statement, n, []) for n in ("body", "orelse")}
            for name in filter(blocks.get, blocks):
                setattr(statement, name, [])
            marked.append(self.visit(statement))
            for name in filter(blocks.get, blocks):
                setattr(statement, name, self._marked(blocks[name]))
        return marked


def sandboxed(source):
    """Helpers from other modules are sandboxed too, or else stand for their promises."""
    helpers = Sandbox(inspect.getsource(matching)).names
    box = Sandbox(source)
    for name, value in box.names.items():
        if name in symbolic.PROMISES:
            box.names[name] = symbolic.PROMISES[name]
        elif getattr(value, "__module__", None) == matching.__name__:
            box.names[name] = helpers[name]
        else:
            assert getattr(value, "__module__", None) != linear.__name__, name
    return box
