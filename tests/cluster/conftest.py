"""A real Ray cluster of two nodes, neither of which can see the caller's folder.

These tests run only with `pytest --cluster`, as `.ci/ray` does.
"""

import json
import shutil
import socket
import subprocess
import sys
from pathlib import Path
from subprocess import PIPE
from tempfile import TemporaryDirectory

import pytest
from tables import DATA, man, scenario

NODES = """
import os, sys
from ray.cluster_utils import Cluster

cluster = Cluster()
for name in ("head", "second"):
    os.environ["NODE"] = name
    cluster.add_node(num_cpus=1, include_dashboard=False)
print(cluster.address, flush=True)
sys.stdin.read()
cluster.shutdown()
"""
GOAL = {"kind": "hold", "markers": [[13, 10]], "radius": 2}
DUEL = scenario(good=[man("a", 8, 10)], evil=[man("e", 16, 10)], spares=False, turns=2, goal=GOAL)


@pytest.fixture(scope="session", autouse=True)
def root():
    """Ray reaches outward by default, so no test here runs where that could succeed."""
    interfaces = [name for _, name in socket.if_nameindex()]
    if interfaces != ["lo"]:
        pytest.exit(f"Ray may have nothing but loopback, not {interfaces}: run .ci/ray", 2)
    # Not under pytest's own folder, whose path is too long for Ray's sockets.
    with TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        for name in ("home", "desks"):
            Path(folder, name).mkdir()
        Path(folder, "home", "ray_bootstrap_config.yaml").write_text("{}")
        patch.setenv("HOME", f"{folder}/home")
        patch.setenv("RAY_TMPDIR", folder)
        patch.setenv("RAY_USAGE_STATS_ENABLED", "0")
        patch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
        patch.setenv("OMP_NUM_THREADS", "1")
        patch.delenv("RAY_ADDRESS", raising=False)
        yield Path(folder)


@pytest.fixture(scope="session")
def cluster(root):
    """Its address. Where the callers' desks are, its nodes see an empty folder."""
    hide = ["unshare", "--mount", "sh", "-c", 'mount -t tmpfs none desks && exec "$@"', "-"]
    command = [*hide, sys.executable, "-c", NODES]
    with subprocess.Popen(command, cwd=root, stdin=PIPE, stdout=PIPE, text=True) as nodes:
        address = nodes.stdout.readline().strip()
        assert address.startswith("127.0.0.1:")
        yield address


@pytest.fixture
def desk(root, request, monkeypatch):
    """The caller's folder, with a scenario, a trained agent and some agents' code in it."""
    folder = root / "desks" / request.node.name
    shutil.copytree(DATA / "formats" / "run-1", folder / "trained")
    shutil.copy(Path(__file__).with_name("my_agents.py"), folder)
    (folder / "duel.json").write_text(json.dumps(DUEL))
    (folder / "quick.yaml").write_text("num_envs: 16\nn_steps: 8\nbatch_size: 64\n")
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def noticeboard(tmp_path, monkeypatch):
    """A folder that the nodes can see too, where the agents in `my_agents` leave word."""
    monkeypatch.setenv("NOTICEBOARD", str(tmp_path))
    return tmp_path


@pytest.fixture
def sbg(desk):
    def run(arguments, status=0):
        command = [sys.executable, "-m", "sbg_agents", *arguments.split(), "--json"]
        ran = subprocess.run(command, capture_output=True, text=True, timeout=600)
        assert ran.returncode == status, ran.stderr
        return ran.stderr if status else json.loads(ran.stdout)

    return run
