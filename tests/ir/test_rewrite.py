"""The engine, on a language of its own."""

from alucc.ir.graph import Graph, Op
from alucc.ir.passes import DEAD_CODE, VALUE_NUMBERING, run_passes, verify
from alucc.ir.printer import listing
from alucc.ir.rewrite import MAX_NESTING, Rewrites, rewrite

JOIN, FLIP, CHECK = Op("join"), Op("flip"), Op("check", is_check=True)


def rows(graph):
    verify(graph)
    return [text.partition("#")[0].strip() for _, text in listing(graph)]


def test_value_numbering_and_dead_code_keep_inputs_and_checks():
    graph = Graph(interned=False)
    a, b = graph.input("a"), graph.input("b")
    graph.make(FLIP, b)
    graph.make(CHECK, b)
    graph.outputs = {"out": graph.make(JOIN, graph.make(FLIP, a), graph.make(FLIP, a))}
    assert rows(run_passes(graph, [VALUE_NUMBERING, DEAD_CODE])[-1].graph) == [
        "%1 = input a",
        "%2 = input b",
        "%3 = check %2",
        "%4 = flip %1",
        "%5 = join %4, %4",
        "output out = %5",
    ]


def test_rules_that_feed_each_other_come_to_an_end():
    rule = Rewrites()

    @rule(JOIN)
    def swap(graph, a, b):
        return graph.make(JOIN, b, a)

    graph = Graph()
    graph.outputs = {"out": graph.make(JOIN, graph.input("a"), graph.input("b"))}
    assert rewrite(graph, rule).fired["swap"] == MAX_NESTING
