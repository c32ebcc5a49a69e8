"""What the commands write, and what they leave alone."""

import json
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from tables import man, scenario

from sbg_agents._common.folders import claimed, in_use
from sbg_env._common.files import write_atomically

COMMAND = [sys.executable, "-m", "sbg_agents"]
TABLE = json.dumps(scenario(good=[man("a", 5, 10)], turns=1))
WRITERS = [
    (["play", "jump"], "table.json"),
    (["play", "jump"], "table.html"),
    (["play", "jump"], "table.gif"),
    (["check", "jump"], "table.svg"),
    (["reach", "hobbit_at_the_ladder", "frodo"], "table.png"),
    (["advise", "puzzle_gap", "--simulations", 5], "table.html"),
]


@pytest.mark.parametrize(("command", "name"), WRITERS)
def test_out_replaces_an_earlier_result_but_no_file_of_another_kind(sbg, command, name):
    Path(name).write_text(TABLE)
    assert f"would overwrite {name}, which is not" in sbg(*command, "--out", name).err
    assert Path(name).read_text() == TABLE
    Path(name).unlink()
    assert [sbg(*command, "--out", name).status for _ in range(2)] == [0, 0]


def test_out_leaves_a_read_only_file_alone(sbg):
    sbg("play", "jump", "--out", "game.json")
    Path("game.json").chmod(0o444)
    before = Path("game.json").read_bytes()
    said = sbg("play", "leap", "--out", "game.json")
    assert (said.status, said.err) == (2, "sbg: cannot write game.json: it is read-only\n")
    assert Path("game.json").read_bytes() == before


def test_out_writes_through_a_link_and_keeps_the_permissions(sbg):
    Path("real.json").touch(0o600)
    Path("link.json").symlink_to("real.json")
    sbg("play", "jump", "--out", "link.json")
    assert Path("link.json").is_symlink()
    assert json.loads(Path("real.json").read_text())["position"]["name"] == "Jump"
    assert Path("real.json").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    "command", [["play", "jump", "--out=~/g.json"], ["league", "jump", "--games=2", "--out=~/g"]]
)
def test_a_tilde_is_the_home_folder(sbg, monkeypatch, command):
    monkeypatch.setenv("HOME", str(Path("home").absolute()))
    assert sbg(*command).status == 0
    assert [path.name for path in Path().iterdir()] == ["home"]


def test_an_error_names_the_file_and_not_its_draft(tmp_path):
    with pytest.raises(OSError, match=r"x\.json: File name too long$"):
        write_atomically(tmp_path / f"{'x' * 300}.json", "{}")
    assert list(tmp_path.iterdir()) == []


def test_the_draft_that_a_kill_left_goes_with_the_next_write(tmp_path):
    script = f"""
import os, pathlib
from sbg_env._common.files import write_atomically
os.fsync = lambda _: os._exit(9)
write_atomically(pathlib.Path({str(tmp_path / "a[1].json")!r}), "half")
"""
    subprocess.run([sys.executable, "-c", script], check=False)
    assert [path.suffix for path in tmp_path.iterdir()] == [".tmp"]
    assert not in_use(tmp_path)
    write_atomically(tmp_path / "a[1].json", "whole")
    assert [path.name for path in tmp_path.iterdir()] == ["a[1].json"]


def test_writers_of_one_file_each_leave_it_whole(tmp_path):
    def write(letter):
        write_atomically(tmp_path / "shared", letter * 100_000)
        return (tmp_path / "shared").read_text()

    with ThreadPoolExecutor(4) as pool:
        texts = list(pool.map(write, "abcd" * 10))
    assert {(len(text), len(set(text))) for text in texts} == {(100_000, 1)}


def test_commands_that_start_together_get_a_folder_each(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with claimed(None, "jump") as first, claimed(None, "jump") as second:
        assert (first.name, second.name) == ("jump-1", "jump-2")
        with pytest.raises(ValueError, match="in use by another command"), claimed(first, "jump"):
            pass
        (second / "run.json").touch()
    assert [str(path) for path in sorted(Path("runs").rglob("*"))] == [
        "runs/jump-2",
        "runs/jump-2/run.json",
    ]


@pytest.mark.parametrize("name", ["=1+1.json", "@a.json", "+a.json"])
def test_a_file_s_name_is_no_formula_in_a_league_s_games(sbg, name):
    Path(name).write_text(TABLE)
    sbg("league", name, "--agents", "random", "greedy", "--games", 2, "--out", "out")
    assert Path("out/games.csv").read_text().splitlines()[1].startswith(f"'{name},")


def test_a_name_that_the_terminal_cannot_show_is_escaped(tmp_path):
    (tmp_path / "a.yaml").write_text("name: 흑기사\nboard: [24, 24]", "utf-8")
    variables = os.environ | {"PYTHONIOENCODING": "cp1252"}
    said = subprocess.check_output([*COMMAND, "check", tmp_path / "a.yaml"], env=variables)
    assert rb"is valid: \ud751\uae30\uc0ac" in said


@pytest.mark.parametrize("library", ["numpy", "llvmlite", "torch"])
def test_ctrl_c_during_start_up_is_quiet(tmp_path, library):
    pytest.importorskip(library)
    process = subprocess.Popen(
        [*COMMAND, "train", "jump"],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while process.poll() is None and library not in Path(f"/proc/{process.pid}/maps").read_text():
        time.sleep(0.01)
    process.send_signal(signal.SIGINT)
    assert (process.communicate()[1], process.returncode) == (b"", 130)


def test_importing_the_agents_loads_none_of_their_parts():
    script = "import sys, sbg_agents; print([m for m in sys.modules if 'sbg' in m or m == 'torch'])"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert not any(part in loaded for part in ("advice", "reach", "search", "torch"))


def test_a_route_with_a_swim_in_it_is_json(sbg):
    river = {"kind": "water", "rect": [7, 0, 14, 24], "deep": True}
    Path("river.json").write_text(json.dumps(scenario(river, good=[man("a", 6, 10)])))
    assert 2 in sbg("reach", "river.json", "a", "--to", 8, 10, "--json").data["ways"][0]["rolls"]


def test_runs_may_be_a_link_to_a_folder_that_is_not_there_yet(sbg):
    Path("runs").symlink_to("elsewhere")
    assert sbg("league", "jump", "--games", 2, "--levels", "0-2").status == 0
    assert Path("elsewhere/league-1/league.json").is_file()
