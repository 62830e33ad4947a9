"""Runs the parts of a sweep on a Dask cluster."""

import queue
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Generic, TypeAlias, TypeVar

from ._errors import TimeLimitError
from ._limits import Settings, Watcher, settings

if TYPE_CHECKING:
    import distributed

Client: TypeAlias = "distributed.Client"
T = TypeVar("T")

_REFRESH = 0.1
# The seconds between two looks at the size of the cluster.
_RECOUNT = 1.0
# How much a cluster must grow before shares are dealt again.
_GROWTH = 1.5


def slots(client: Client) -> int:
    """How many parts the cluster can work on at once."""
    dask: Any = client
    return max(1, sum(dask.nthreads().values()))


def spread(
    client: Client,
    stage: str,
    task: Callable[..., T],
    parts: Sequence[tuple[Any, ...]],
    started: float | None = None,
) -> Iterator[tuple[int, T]]:
    """Yield the place and the result of each part as it ends. A failure cancels the other parts.

    The time limit counts from `started`, on the monotonic clock, or else from now.
    """
    with closing(_Sweep(client, stage, task, started)) as sweep:
        sweep.start(parts)
        while sweep.due:
            yield from sweep.poll()


def share_out(
    client: Client, stage: str, task: Callable[..., T], arguments: tuple[Any, ...]
) -> Iterator[T]:
    """Yield `task(*arguments, share, shares)` for one share in each slot of the cluster.

    Each share repeats some of the work, so spare shares for workers that may join would slow a
    cluster that stays as it is. Instead, if it grows by half before any share has ended, the
    shares are dealt again.
    """
    with closing(_Sweep(client, stage, task)) as sweep:
        shares = 0
        next_count = 0.0
        while shares == 0 or sweep.due:
            if len(sweep.due) == shares and time.monotonic() >= next_count:
                next_count = time.monotonic() + _RECOUNT
                available = slots(client)
                if available >= _GROWTH * shares:
                    shares = available
                    sweep.start([(*arguments, share, shares) for share in range(shares)])
            for _, result in sweep.poll():
                yield result


class _Sweep(Generic[T]):
    """The parts that are on the cluster, with the progress and the time limit of the whole."""

    def __init__(
        self, client: Client, stage: str, task: Callable[..., T], started: float | None = None
    ) -> None:
        self._client: Any = client
        self._stage = stage
        self._task = task
        self._watcher = Watcher()
        self._started = time.monotonic() if started is None else started
        self._parts = 0
        # Each future reports itself once. `distributed.wait` with a timeout would leave a task
        # behind for every future, at every refresh.
        self._ended: queue.SimpleQueue[Any] = queue.SimpleQueue()
        # The future of each part that has not ended, with the part's place.
        self.due: dict[Any, int] = {}

    def start(self, parts: Sequence[tuple[Any, ...]]) -> None:
        """Submit these parts, in place of any that are due."""
        self._cancel()
        self._parts = len(parts)
        quiet = replace(self._watcher.settings, progress=False)
        for place, part in enumerate(parts):
            future = self._client.submit(_work, quiet, self._task, part, pure=False)
            self.due[future] = place
            future.add_done_callback(self._ended.put)

    def poll(self) -> Iterator[tuple[int, T]]:
        """Wait a moment, and yield the place and the result of a part if one has ended."""
        try:
            future = self._ended.get(timeout=_REFRESH)
        except queue.Empty:
            future = None
        if future in self.due:
            yield self.due.pop(future), future.result()
        seconds = time.monotonic() - self._started
        self._watcher.show(self._stage, self._parts - len(self.due), self._parts, seconds)
        limit = self._watcher.settings.time
        if self.due and limit is not None and seconds >= limit:
            raise TimeLimitError(f"the time limit of {limit:g}s was reached")

    def close(self) -> None:
        self._watcher.close()
        self._cancel()

    def _cancel(self) -> None:
        for future in self.due:
            future.cancel()
        self.due.clear()


def _work(limits: Settings, task: Callable[..., T], part: tuple[Any, ...]) -> T:
    """By default a part gets one thread, and its share of the worker's memory."""
    import distributed

    dask: Any = distributed
    worker = dask.get_worker()
    key = dask.worker.thread_state.key
    share = (worker.memory_manager.memory_limit or 0) * 3 // (5 * worker.state.nthreads)

    def stop_if_cancelled(_: object) -> None:
        # Dask cannot end a running task, but only marks it.
        if getattr(worker.state.tasks.get(key), "state", None) == "cancelled":
            raise dask.CancelledError(key)

    threads = limits.threads or 1
    memory = limits.memory or share or None
    token = settings.set(
        replace(limits, threads=threads, memory=memory, progress=stop_if_cancelled)
    )
    try:
        return task(*part)
    finally:
        settings.reset(token)
