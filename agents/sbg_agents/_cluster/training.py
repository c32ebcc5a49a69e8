"""Trains runs on a cluster's nodes, and keeps their folders on the caller's disk up to date."""

from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from sbg_agents._cluster.cluster import Cluster
from sbg_agents._learning.checkpoints import CHECKPOINT_FILE
from sbg_agents._learning.runs import SELF, Run
from sbg_agents._learning.training import train
from sbg_agents._players.sealing import SealedAgent
from sbg_env import Evaluation
from sbg_env.toolkit.running import write_atomically

Files = dict[str, bytes]  # By their paths within a run's folder.


class _Job(NamedTuple):
    """All that a node needs to train one run."""

    folder: Path  # The caller's.
    run: Run
    files: Files
    opponent: SealedAgent | None
    mailbox: Any


def train_on(
    cluster: Cluster, runs: dict[Path, Run], progress: Callable[[Path, int, float | None], None]
) -> Iterator[tuple[Path, Evaluation]]:
    """Each checkpoint comes back as it is written, so a stopped run can be resumed anywhere."""
    mailbox = cluster.mailbox()
    opponents = {name: SealedAgent(name) for name in {r.opponent for r in runs.values()} - {SELF}}
    jobs = [
        _Job(folder, run, _read(folder, CHECKPOINT_FILE), opponents.get(run.opponent), mailbox)
        for folder, run in runs.items()
    ]

    def read_mail() -> None:
        for folder, steps, score, files in mailbox.get_nowait_batch(mailbox.size()):
            _write(folder, files)
            progress(folder, steps, score)

    for index, (result, files) in cluster.map(_train, jobs, read_mail):
        _write(jobs[index].folder, files)
        yield jobs[index].folder, result


def _train(job: _Job) -> tuple[Evaluation, Files]:
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        _write(folder, job.files)
        sent = job.files

        def post(steps: int, score: float | None) -> None:
            nonlocal sent
            checkpoint = _read(folder, CHECKPOINT_FILE)
            job.mailbox.put((job.folder, steps, score, {} if checkpoint == sent else _read(folder)))
            sent = checkpoint

        result = train(job.run, folder, post, job.opponent.open() if job.opponent else None)
        return result, _read(folder)


def _read(folder: Path, pattern: str = "**/*") -> Files:
    paths = (path for path in folder.glob(pattern) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _write(folder: Path, files: Files) -> None:
    for name, content in files.items():
        write_atomically(folder / name, content)
