import pickle
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import pytest

import alucc
from alucc.emit.loader import load_text


def test_threads_wait_for_a_module_that_is_half_run():
    text = "import time\ntime.sleep(0.05)\nlast = 1\n"
    with ThreadPoolExecutor(8) as pool:
        assert [*pool.map(lambda _: load_text(text, False).last, range(8))] == [1] * 8


def test_members_work_in_a_spawned_process():
    program, life = alucc.load("inp z\nadd z -3\nmod z 9"), alucc.load("life")
    blinker = life.Grid.parse(".....\n.....\n.###.\n.....\n.....")
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert [*pool.map(program.is_valid, [3, 4])] == [True, False]
        assert pool.submit(program.run, [5]).result() == program.Registers(0, 0, 0, 2)
        with pytest.raises(program.AluError):
            pool.submit(program.run, [1]).result()
        assert pool.submit(life.step, blinker).result() == life.step(blinker)


@pytest.mark.parametrize("backend", ["python", "numba"])
def test_a_grid_is_unpickled_later(backend):
    grid = alucc.load("sea_cucumbers", backend=backend).Grid.parse(">.v")
    script = "import pickle, sys; print(pickle.load(sys.stdin.buffer))"
    command = [sys.executable, "-c", script]
    assert subprocess.check_output(command, input=pickle.dumps(grid)).strip() == b">.v"
