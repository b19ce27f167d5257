"""Running the shards of a search on an executor."""

from collections.abc import Iterable, Mapping
from concurrent.futures import Executor, Future, as_completed
from dataclasses import dataclass
from typing import Any

from numpy.typing import ArrayLike

from ._ffi import Texts, lib, make_bytes
from ._table import Data, prepare
from .errors import ArgumentError, OptionError

DEFAULT_SHARDS = 64


@dataclass(frozen=True, eq=False, repr=False)
class Job:
    """A search, as a function from the name of a shard to its bytes. It pickles if its data does."""

    #: The C function.
    function: str
    data: Data
    y: ArrayLike | None
    options: Mapping[str, Any]

    def __call__(self, shard: str) -> bytes:
        return make_bytes(getattr(lib, self.function), *prepare(self.data, self.y, {**self.options, "shard": shard}))


def run(job: Job, executor: Executor | None, count: int | None) -> list[bytes]:
    """All shards of a job. The first failure, or Ctrl-C, cancels those that have not started."""
    count = DEFAULT_SHARDS if count is None else count
    if executor is None:
        raise OptionError("`shards` needs an `executor` to run them")
    if not 1 <= count <= 1_000_000:
        raise OptionError(f"`shards` cannot be {count}: it is from 1 to 1000000")
    if any(job.options.get(name) is not None for name in ("progress", "cancel")):
        raise OptionError("`progress` and `cancel` do not reach the workers of an `executor`")
    # An executor has a worker for each processor already.
    job = Job(job.function, job.data, job.y, {"threads": 1, **job.options})
    futures: list[Future[bytes]] = []
    try:
        futures.extend(executor.submit(job, f"{number}/{count}") for number in range(1, count + 1))
        return [future.result() for future in as_completed(futures)]
    finally:
        for future in futures:
            future.cancel()


def texts(shards: Iterable[bytes]) -> tuple[Texts, int]:
    """Shards as the arguments of a merge."""
    listed = list(shards)
    if not all(isinstance(shard, bytes) for shard in listed):
        raise ArgumentError("`shards` must be the bytes of each shard")
    # What is no text fails its checksum.
    return Texts(shard.replace(b"\0", b"?").decode(errors="replace") for shard in listed), len(listed)
