"""Runs jobs on a Ray cluster, whose nodes need not share the caller's disk."""

import logging
import os
import socket
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, redirect_stdout
from functools import cache
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar
from urllib.parse import urlsplit

from sbg_agents._common.extras import require
from sbg_agents._players.sealing import SealedAgent

Job = TypeVar("Job", bound=tuple[Any, ...])
Result = TypeVar("Result")

RETRIES = 5  # Of a job whose worker or node dies. An error in a job is not retried.

_PATIENCE = 5  # Seconds.
_POLL = 0.25


class Cluster:
    """A Ray cluster that this process is connected to."""

    def __init__(self, ray: Any) -> None:
        self._ray = ray

    def mailbox(self) -> Any:
        """A queue for jobs to write to. It is on the caller's node, so it outlives the others."""
        here = {"ray.io/node-id": self._ray.get_runtime_context().get_node_id()}
        queue = require("ray.util.queue", "--ray")
        return queue.Queue(actor_options={"num_cpus": 0, "label_selector": here})

    def map(
        self,
        function: Callable[[Job], Result],
        jobs: Sequence[Job],
        meanwhile: Callable[[], None] = lambda: None,
    ) -> Iterator[tuple[int, Result]]:
        """Each job's index and result, as it finishes. A job is a named tuple, and gets one core.

        `meanwhile` is called a few times a second, and between a job's end and its result.
        """
        ray, version = self._ray, metadata.version("sbg-env")
        remote, stored = ray.remote(max_retries=RETRIES)(_run), cache(ray.put)
        pending = {}
        for index, job in enumerate(jobs):
            # An agent is sent once to each node, not with every job.
            fields = [stored(f) if isinstance(f, SealedAgent) else f for f in job]
            pending[remote.remote(version, function, type(job), *fields)] = index
        while pending:
            ready, _ = ray.wait(list(pending), num_returns=len(pending), timeout=_POLL)
            meanwhile()
            for reference in ready:
                yield pending.pop(reference), ray.get(reference)


@contextmanager
def connect(address: str | None) -> Iterator[Cluster | None]:
    """The cluster at an address that `ray.init` takes, or with no address, none."""
    if address is None:
        yield None
        return
    # Ray prints what its workers print, and standard output may be for JSON alone.
    with redirect_stdout(sys.stderr), TemporaryDirectory() as home:
        with _keeping_to_loopback(home) if address == "local" else nullcontext():
            ray = require("ray", "--ray")
            _knock(address)
            ray.init(address, include_dashboard=False, logging_level=logging.WARNING)
        try:
            yield Cluster(ray)
        except ray.exceptions.RayTaskError as error:
            raise error.cause from error
        except ray.exceptions.RayError as error:
            raise ConnectionError(f"the Ray cluster at {address} failed: {error}") from None
        finally:
            ray.shutdown()


def _run(version: str, function: Callable[[Any], Result], kind: type, *fields: Any) -> Result:
    if (here := metadata.version("sbg-env")) != version:
        raise ValueError(f"the node {socket.gethostname()} has sbg-env {here}, not {version}")
    return function(kind(*fields))


def _knock(address: str) -> None:
    """Ray itself would go on trying a wrong address for minutes."""
    if address in ("auto", "local"):
        return
    try:
        place = urlsplit(address if "://" in address else f"//{address}")
        if not place.hostname or not place.port:
            raise ValueError("an address is local, auto, HOST:PORT or ray://HOST:PORT")
        socket.create_connection((place.hostname, place.port), _PATIENCE).close()
    except (OSError, ValueError) as error:
        raise ConnectionError(f"there is no Ray cluster at {address!r}: {error}") from None


@contextmanager
def _keeping_to_loopback(home: str) -> Iterator[None]:
    """While we import and start a Ray of our own, which would otherwise reach outward."""
    # Unless it finds this file, it probes the clouds' metadata addresses.
    Path(home, "ray_bootstrap_config.yaml").write_text("{}")
    before = dict(os.environ)
    quiet = {"HOME": home, "RAY_USAGE_STATS_ENABLED": "0", "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}
    os.environ.update(quiet)
    try:
        yield
    finally:
        for name in quiet:
            del os.environ[name]
        os.environ.update(before)
