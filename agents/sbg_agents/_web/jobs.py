"""Long work, on threads of its own, which the page asks after and may cancel."""

import itertools
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from dataclasses import dataclass, field

from sbg_agents._web.requests import Json, Ticket

MOST_AT_ONCE = 3
KEPT = 32

Work = Callable[[Callable[[float], None]], Json]


@dataclass
class _Job:
    """One piece of work, and how far it has got."""

    outcome: Future[Json] = field(default_factory=Future)
    share: float = 0.0
    is_wanted: bool = True

    def run(self, work: Work) -> None:
        try:
            self.outcome.set_result(work(self._report))
        except Exception as error:  # Whoever asks after it gets it.
            self.outcome.set_exception(error)

    def _report(self, share: float) -> None:
        if not self.is_wanted:
            raise CancelledError
        self.share = share


class Jobs:
    """Its threads are daemons, so that Ctrl-C need not wait for them."""

    def __init__(self) -> None:
        self._jobs: dict[int, _Job] = {}
        self._numbers, self._lock = itertools.count(1), threading.Lock()

    def start(self, work: Work) -> Json:
        with self._lock:
            if sum(not job.outcome.done() for job in self._jobs.values()) >= MOST_AT_ONCE:
                raise ValueError("the server is busy with earlier work; try again in a moment")
            number, job = next(self._numbers), _Job()
            self._jobs = {
                n: j for n, j in self._jobs.items() if n > number - KEPT or not j.outcome.done()
            }
            self._jobs[number] = job
        threading.Thread(target=job.run, args=(work,), daemon=True).start()
        return {"job": number}

    def poll(self, ticket: Ticket) -> Json:
        job = self._find(ticket)
        if not job.outcome.done():
            return {"share": job.share}
        return {"result": job.outcome.result() if job.is_wanted else None}

    def cancel(self, ticket: Ticket) -> Json:
        self._find(ticket).is_wanted = False
        return {}

    def _find(self, ticket: Ticket) -> _Job:
        if ticket.job not in self._jobs:
            raise ValueError("the server no longer has that work; ask again")
        return self._jobs[ticket.job]
