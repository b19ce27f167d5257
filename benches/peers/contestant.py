"""Times one contestant in a process of its own, and writes result.json. SIGPROF ends it at the limit of CPU time.

Usage: python contestant.py JOB CONTESTANT TABLE.csv SECONDS
"""

import json
import resource
import signal
import sys
from pathlib import Path

import classifiers
import covers
import partitions

JOBS = covers.JOBS | partitions.JOBS | classifiers.JOBS
# The best of this many runs counts, but none starts after they have taken PATIENCE seconds.
RUNS, PATIENCE = 5, 2.0
# Some peers take all the memory there is.
MOST_BYTES = 8 << 30


def cpu_seconds() -> float:
    used = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(usage.ru_utime + usage.ru_stime for usage in used)


def main(job: str, contestant: str, path: Path, limit: int) -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
    signal.setitimer(signal.ITIMER_PROF, 3 * limit)
    entry = JOBS[job].contestants[contestant](path)
    times: list[float] = []
    while len(times) < RUNS and sum(times) < PATIENCE:
        signal.setitimer(signal.ITIMER_PROF, limit)
        start = cpu_seconds()
        made = entry.work()
        times.append(cpu_seconds() - start)
    signal.setitimer(signal.ITIMER_PROF, 0)
    Path("result.json").write_text(json.dumps({"seconds": min(times), "answer": entry.answer(made)}))


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], Path(sys.argv[3]), int(sys.argv[4]))
