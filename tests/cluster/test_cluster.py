import re
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from subprocess import PIPE

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"
TRAIN = "train duel.json --algo quick.yaml"


def assert_same_files(names, first="here", second="there"):
    for name in names:
        assert Path(first, name).read_bytes() == Path(second, name).read_bytes(), name


def assert_same_league(sbg, address, arguments):
    sbg(f"league {arguments} --out here")
    sbg(f"league {arguments} --out there --ray {address}")
    assert_same_files(["games.csv", "league.json", "league.png"])


def test_a_league_is_the_same_on_two_nodes_though_a_worker_dies(sbg, cluster, noticeboard):
    agents = "trained my_agents:KillsItsWorker random"
    arguments = f"duel.json jump --agents {agents} --games 40 --levels 0-2"
    assert_same_league(sbg, cluster, arguments)
    assert {file.name for file in noticeboard.iterdir()} == {"head", "second", "killed"}


def test_seeds_come_back_as_if_they_had_been_trained_here(sbg, cluster):
    options = f"{TRAIN} --opponent trained --seeds 2"
    for out in ("here", f"there --ray {cluster}"):
        sbg(f"{options} --steps 256 --out {out}")
    assert_same_files(["seeds.json", "seed-0/agent.safetensors", "seed-1/agent.safetensors"])
    assert_same_files(["seed-1/result.json", "seed-1/learning-curve.png"])
    assert any(Path("there/seed-1/tensorboard").iterdir())


def test_a_value_network_comes_back_as_if_it_had_been_trained_here(sbg, cluster):
    Path("value.yaml").write_text("{network: {learner: value}, watching: 100, round_steps: 50}")
    for out in ("here", f"there --ray {cluster}"):
        sbg(f"train duel.json --algo value.yaml --opponent champion --steps 600 --out {out}")
    assert_same_files(["agent.safetensors", "result.json"])


def test_a_stopped_run_has_its_checkpoint_at_home_and_goes_on_from_it(sbg, cluster):
    arguments = f"{TRAIN} --steps 1000000000 --out run --ray {cluster}"
    command = [sys.executable, "-m", "sbg_agents", *arguments.split()]
    heed_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # Even in the background.
    with subprocess.Popen(command, stderr=PIPE, text=True, preexec_fn=heed_ctrl_c) as caller:
        while caller.poll() is None and not Path("run/checkpoint.safetensors").exists():
            time.sleep(0.1)
        caller.send_signal(signal.SIGINT)
        assert f"--resume --out run --ray {cluster}" in caller.stderr.read()
    assert caller.returncode == 130

    stored = Path("run/run.json")
    stored.write_text(stored.read_text().replace('"steps": 1000000000', '"steps": 128'))
    checkpoint = Path("run/checkpoint.safetensors").read_bytes()
    sbg(f"train --resume --out run --ray {cluster}")  # It has no steps left to take.
    assert Path("run/checkpoint.safetensors").read_bytes() == checkpoint
    assert Path("run/result.json").exists()


def test_a_fault_in_an_agent_comes_back_with_its_traceback(sbg, cluster):
    error = sbg(f"league jump --agents my_agents:Faulty --games 1 --ray {cluster}", 1)
    assert re.search(r'my_agents\.py", line \d+, in on', error)
    assert "from the agent Faulty" in error


@pytest.mark.parametrize("address", ["127.0.0.1:9", "nonsense"])
def test_a_wrong_address_gets_one_message_and_leaves_nothing_behind(sbg, address):
    assert f"no Ray cluster at '{address}'" in sbg(f"league --ray {address}", 2)
    assert not Path("runs").exists()


def test_a_local_ray_needs_no_cluster(sbg):
    assert_same_league(sbg, "local", "duel.json --games 10")


def test_the_rllib_example_learns_to_jump(cluster, desk):
    command = [sys.executable, EXAMPLES / "rllib_masks.py", "--ray", cluster]
    ran = subprocess.run(command, capture_output=True, text=True, timeout=600)
    print(ran.stdout)
    assert ran.returncode == 0, ran.stderr
    assert float(re.search(r"Score on test levels: ([\d.]+)", ran.stdout)[1]) > 0.7


def test_a_league_is_the_same_though_a_whole_node_dies(sbg, cluster, noticeboard):
    """This comes last, since the cluster is left with one node."""
    arguments = "duel.json --agents my_agents:KillsItsNode random --games 40"
    assert_same_league(sbg, cluster, arguments)
    assert (noticeboard / "killed").exists()
