"""Runs the parts of a sweep on a Dask cluster."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from ._errors import TimeLimitError
from ._limits import Settings, Watcher, settings

if TYPE_CHECKING:
    import distributed

Client: TypeAlias = "distributed.Client"
T = TypeVar("T")

_REFRESH = 0.1


def slots(client: Client) -> int:
    """How many parts the cluster can work on at once."""
    dask: Any = client
    return max(1, sum(dask.nthreads().values()))


def spread(
    client: Client, stage: str, task: Callable[..., T], parts: Sequence[tuple[Any, ...]]
) -> Iterator[tuple[int, T]]:
    """Yield the place and the result of each part as it ends. A failure cancels the other parts."""
    import distributed

    dask: Any = distributed
    watcher, started = Watcher(), time.monotonic()
    limit, quiet = watcher.settings.time, replace(watcher.settings, progress=False)
    submit: Any = client.submit
    due = {submit(_work, quiet, task, part, pure=False): place for place, part in enumerate(parts)}
    try:
        while due:
            try:
                ended = dask.wait(list(due), _REFRESH, return_when="FIRST_COMPLETED").done
            except dask.TimeoutError:
                ended = ()
            for future in ended:
                yield due.pop(future), future.result()
            seconds = time.monotonic() - started
            watcher.show(stage, len(parts) - len(due), len(parts), seconds)
            if due and limit is not None and seconds >= limit:
                raise TimeLimitError(f"the time limit of {limit:g}s was reached")
    finally:
        watcher.close()
        for future in due:
            future.cancel()


def _work(limits: Settings, task: Callable[..., T], part: tuple[Any, ...]) -> T:
    """By default a part gets one thread, and its share of the worker's memory."""
    import distributed

    dask: Any = distributed
    worker, key = dask.get_worker(), dask.worker.thread_state.key
    share = (worker.memory_manager.memory_limit or 0) * 3 // (5 * worker.state.nthreads)

    def stop_if_cancelled(_: object) -> None:
        # Dask cannot end a running task, but only marks it.
        if getattr(worker.state.tasks.get(key), "state", None) == "cancelled":
            raise dask.CancelledError(key)

    threads, memory = limits.threads or 1, limits.memory or share or None
    token = settings.set(Settings(threads, memory, limits.time, stop_if_cancelled))
    try:
        return task(*part)
    finally:
        settings.reset(token)
