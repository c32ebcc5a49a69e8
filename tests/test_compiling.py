import itertools
import os
import subprocess
import sys
from typing import Annotated

import numba
import numpy as np

import sbg_env._jit.decorators as jit
from sbg_env._jit.linking import EntryCompiler
from sbg_env._jit.records import Record, Rows


def run(script, **variables):
    command = [sys.executable, "-c", script]
    return subprocess.run(
        command, capture_output=True, text=True, env=os.environ | variables, check=True
    ).stdout


def test_a_change_in_any_compiled_file_gives_the_cache_a_new_key(tmp_path, monkeypatch):
    monkeypatch.setattr(jit, "_PACKAGE", tmp_path)
    keys = {jit._fingerprint.__wrapped__(tmp_path / "home")}
    for package in (*jit._COMPILED_PACKAGES, "home"):
        (tmp_path / package).mkdir(parents=True)
        (tmp_path / package / "rule.py").write_text("STEP = 1")
        keys.add(jit._fingerprint.__wrapped__(tmp_path / "home"))
    assert len(keys) == 2 + len(jit._COMPILED_PACKAGES)


def test_every_kernel_is_in_a_file_that_the_key_covers():
    compiled = {
        p.parent for p in jit._PACKAGE.rglob("*.py") if "\n@kernel\n" in p.read_text("utf-8")
    }
    assert compiled == {jit._PACKAGE / package for package in jit._COMPILED_PACKAGES}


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


@jit.kernel
def slice_sum(values, start, stop):
    total = 0.0
    for value in values[start:stop][1:]:
        total += value**2
    return total + 1000 * len(values[start:stop])


@jit.kernel
def overwrite(one, other):
    one.first, one.row[0] = 1.0, 1.0
    other.first, other.second = 2.0, 4.0
    other.row[:] = 8.0
    return one.first + one.row[0]


def test_compiled_slices_and_squares_are_pythons():
    @numba.njit(pipeline_class=EntryCompiler)
    def compiled(values, start, stop):
        return slice_sum(values, start, stop)

    values = np.arange(5) - 1.5
    for start, stop in itertools.product(range(8), repeat=2):
        assert compiled(values, start, stop) == slice_sum(values, start, stop)


def test_a_write_through_one_name_is_seen_through_another():
    @numba.njit(pipeline_class=EntryCompiler)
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
