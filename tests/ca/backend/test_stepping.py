import pytest

from alucc.ca.catalog.lookup import find_rules
from tests.ca.random_automata import load


@pytest.fixture(scope="module", params=["python", "numba"])
def module(request):
    return load(find_rules("sea_cucumbers"), request.param)[1]


def test_steps_are_whole_and_forward(module):
    grid = module.Grid.parse(">..")
    assert [str(module.step(grid, n)) for n in range(3)] == [">..", ".>.", "..>"]
    with pytest.raises(ValueError):
        module.step(grid, -1)
    with pytest.raises(TypeError):
        module.step(grid, 1.0)


@pytest.mark.parametrize("gap", [0, 1, 6, 7, 8, 1023, 1024, 3000])
def test_the_limit_is_the_last_step_tried(module, gap):
    grid = module.Grid.parse(">" + "." * gap + "v")
    assert module.settle(grid) == module.settle(grid, limit=gap + 1) == gap + 1
    with pytest.raises(module.LimitReached):
        module.settle(grid, limit=gap)


@pytest.mark.parametrize("period", [2, 7, 8, 1024, 1025, 5000])
def test_a_cycle_gives_its_shortest_period(module, period):
    with pytest.raises(module.NeverSettles) as caught:
        module.settle(module.Grid.parse(">".ljust(period, ".") * 2))
    assert caught.value.period == period


@pytest.mark.parametrize("function", ["step", "settle"])
def test_a_long_run_reports_and_can_be_interrupted(module, function):
    reports = []

    def progress(done):
        reports.append(done)
        if len(reports) == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        getattr(module, function)(
            module.Grid.parse(">" + "." * 10**5), 10**30, progress
        )
    assert 0 < reports[0] < reports[1]


def test_a_grid_of_other_rules_is_refused(module):
    grid = load(find_rules("life"))[1].Grid.parse("#.")
    for function in module.step, module.settle:
        with pytest.raises(TypeError, match="this module's Grid"):
            function(grid)
