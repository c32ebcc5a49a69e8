import itertools
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import Annotated

import numpy as np
import pytest

import sbg_agents
from sbg_agents._learning.value.compiled import practice
from sbg_agents._search.compiled import climbing
from sbg_env._analysis import compiled as questions
from sbg_env._jit import caching
from sbg_env._jit.decorators import entry, kernel
from sbg_env._jit.records import Record, Rows


def run(script, **variables):
    command = [sys.executable, "-c", script]
    return subprocess.run(
        command, capture_output=True, text=True, env=os.environ | variables, check=True
    ).stdout


def test_a_change_in_any_compiled_file_gives_the_cache_a_new_key(tmp_path, monkeypatch):
    monkeypatch.setattr(caching, "PACKAGE", tmp_path)
    keys = {caching.cache_key.__wrapped__(tmp_path / "home")}
    for package in (*caching.COMPILED, "home"):
        (tmp_path / package / "inner").mkdir(parents=True)
        (tmp_path / package / "inner" / "rule.py").write_text("STEP = 1")
        keys.add(caching.cache_key.__wrapped__(tmp_path / "home"))
    assert len(keys) == 2 + len(caching.COMPILED)


def test_every_kernel_is_in_a_file_that_the_key_covers():
    """Or else beside the entry point that calls it."""
    covered = [caching.PACKAGE / package for package in caching.COMPILED]
    covered += [Path(module.__file__).parent for module in (climbing, practice, questions)]
    for root in (caching.PACKAGE, Path(sbg_agents.__file__).parent):
        for path in root.rglob("*.py"):
            if re.search(r"^@(kernel|rare|inlined)$", path.read_text("utf-8"), re.MULTILINE):
                assert any(map(path.is_relative_to, covered)), path


def test_the_internals_switch_themselves_off_on_a_numba_that_they_do_not_know():
    script = """
import sys, numba
numba.__version__ = "0.99.0"
import sbg_env
print(sorted(name for name in sys.modules if name.startswith("sbg_env._jit.internals.")))
"""
    assert run(script) == "[]\n"


def test_it_works_with_nowhere_to_keep_the_cache():
    script = (
        "import numba.core.caching as caching; caching.CacheImpl._locator_classes = []\n"
        "import sbg_env; print(sbg_env.load_scenario('skirmish').name)"
    )
    assert run(script) == "Skirmish\n"


class Pair(Record):
    first: float
    second: float
    row: Annotated[Rows[float], 4]


@kernel
def slice_sum(values, start, stop):
    total = 0.0
    for value in values[start:stop][1:]:
        total += value**2
    return total + 1000 * len(values[start:stop])


@kernel
def overwrite(one, other):
    one.first, one.row[0] = 1.0, 1.0
    other.first, other.second = 2.0, 4.0
    other.row[:] = 8.0
    return one.first + one.row[0]


def test_compiled_slices_and_squares_are_pythons():
    @entry
    def compiled(values, start, stop):
        return slice_sum(values, start, stop)

    values = np.arange(5) - 1.5
    for start, stop in itertools.product(range(8), repeat=2):
        assert compiled(values, start, stop) == slice_sum(values, start, stop)


def test_a_write_through_one_name_is_seen_through_another():
    @entry
    def compiled(pairs, one, other):
        return overwrite(pairs[one], pairs[other])

    assert (compiled(Pair.zeros(2), 0, 1), compiled(Pair.zeros(2), 1, 1)) == (2.0, 10.0)


def test_a_jitclass_of_the_user_s_still_compiles():
    script = """
import numba, sbg_env
@numba.experimental.jitclass([("n", numba.int64)])
class Counter:
    def __init__(self):
        self.n = 3
print(Counter().n)
"""
    assert run(script) == "3\n"


@pytest.fixture
def worker(tmp_path):
    """Starts a process with a small entry point. It prints a result, and whether it compiled."""
    (tmp_path / "small.py").write_text(
        "from sbg_env._jit.decorators import entry\n@entry\ndef double(x): return 2 * x\n"
    )
    variables = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache"), "NUMBA_DISABLE_JIT": "0"}

    def start(first=""):
        script = f"import os, sys, small\n{first}\n"
        script += "print(small.double(2), len(small.double._compiled.stats.cache_misses))"
        command = [sys.executable, "-c", script]
        return subprocess.Popen(command, cwd=tmp_path, env=variables, stdout=subprocess.PIPE)

    return start


def said(process):
    return process.communicate()[0].decode().strip()


def test_of_workers_that_start_together_only_one_compiles(worker, tmp_path):
    meet = "open(f'{os.getpid()}.here', 'w')\n"
    meet += "while sum('.here' in name for name in os.listdir()) < 3: pass"
    assert sorted(map(said, [worker(meet) for _ in range(3)])) == ["4 0", "4 0", "4 1"]


@pytest.mark.parametrize(("suffix", "kept"), [("nbi", 0), ("nbc", 0), ("nbc", 100)])
def test_a_cache_file_that_was_cut_short_is_made_again(worker, tmp_path, suffix, kept):
    said(worker())
    os.truncate(next(tmp_path.rglob(f"*.{suffix}")), kept)
    assert [said(worker()), said(worker())] == ["4 1", "4 0"]


def test_it_works_with_a_full_cache_folder(worker):
    assert (
        said(worker("import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))")) == "4 1"
    )


@pytest.mark.parametrize("stream", ["None", "object()", "open(os.devnull); sys.stderr.close()"])
def test_it_works_whatever_has_become_of_standard_error(worker, stream):
    assert said(worker(f"sys.stderr = {stream}")) == "4 1"
