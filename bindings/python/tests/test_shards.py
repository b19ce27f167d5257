"""Searches on executors."""

import os
import pickle
import signal
from concurrent.futures import Executor, ThreadPoolExecutor

import distributed
import pytest

import reducta


class Sabotage(Executor):
    """Passes shards on to an executor. The first worker to get one of them kills itself, and leaves its pid."""

    def __init__(self, executor, fatal, grave):
        self.executor, self.fatal, self.grave = executor, fatal, grave

    def submit(self, job, shard, /):
        fatal, grave = self.fatal, self.grave

        def run(shard):
            result = job(shard)
            if shard == fatal and not grave.exists():
                grave.write_text(str(os.getpid()))
                os.kill(os.getpid(), signal.SIGKILL)
            return result

        return self.executor.submit(run, shard)


def test_a_dask_cluster_that_loses_a_worker_finds_what_one_process_does(hard, zoo, tmp_path):
    data, grave = hard.iloc[:, [*range(24), -1]], tmp_path / "grave"
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "worker_dashboard_address": "127.0.0.1:0"}
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, processes=True, **loopback) as cluster,
        distributed.Client(cluster) as client,
    ):
        workers = set(client.run(os.getpid).values())
        executor = Sabotage(client.get_executor(), "12/24", grave)
        found = reducta.reducts(data, method="all", executor=executor, shards=24)
        dynamic = reducta.dynamic_reducts(zoo, lambda_=0.6, executor=client.get_executor(), shards=4)
    assert len(workers - {os.getpid()}) == 2 and int(grave.read_text()) in workers
    assert len(found) > 1000 and found.render("json") == reducta.reducts(data, method="all").render("json")
    assert dynamic == reducta.dynamic_reducts(zoo, lambda_=0.6)


def test_any_executor_runs_shards(zoo):
    with ThreadPoolExecutor(2) as pool:
        found = reducta.reducts(reducta.Table(zoo), method="all-shortest", executor=pool)
        assert list(found) == list(reducta.reducts(zoo, method="all-shortest"))
        with pytest.raises(reducta.OptionError, match="`method`"):
            reducta.reducts(zoo, executor=pool)
        with pytest.raises(reducta.OptionError, match="`progress`"):
            reducta.reducts(zoo, method="all", executor=pool, progress=print)
    with pytest.raises(reducta.OptionError, match="needs an `executor`"):
        reducta.reducts(zoo, method="all", shards=4)


def test_generated_tables_travel_to_workers(zoo):
    for table in [reducta.problem("sorting:4"), reducta.discernibility_matrix([[1, 1, 0], [0, 1, 1]], ["x", "y", "z"])]:
        assert list(reducta.reducts(pickle.loads(pickle.dumps(table)))) == list(reducta.reducts(table))
    with pytest.raises(TypeError, match="send the data"):
        pickle.dumps(reducta.Table(zoo))


def test_shards_of_any_source_merge_only_if_all_are_there(zoo, root):
    first = reducta.reducts_shard(zoo, method="all", shard="1/2")
    second = reducta.reducts_shard(root / "examples/data/zoo.csv", method="all", shard="2/2")
    assert len(reducta.merge_reducts([second, first])) == 33
    for shards, words in [([first], "2/2 is missing"), ([first, first], "repeated"), ([first, b"\xff\0"], "damaged")]:
        with pytest.raises(reducta.DataError, match=words):
            reducta.merge_reducts(shards)
    assert reducta.merge_dynamic([reducta.dynamic_shard(zoo, samples=3, shard="1/1")]).samples == 3
