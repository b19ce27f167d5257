"""Limits, callbacks, threads and Ctrl-C."""

import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import reducta

ENDLESS = {"method": "all", "count": True, "time_limit": 60}


def test_a_partial_result_warns_at_the_line_of_its_call(zoo):
    with pytest.warns(reducta.PartialWarning) as caught:
        found = reducta.reducts(zoo, method="all", max_count=5)
    assert (len(found), found.complete, found.stop, caught[0].filename) == (5, False, "count", __file__)
    assert "PARTIAL" in repr(found)


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_stops_a_call(hard, threads):
    table = reducta.Table(hard)
    # A job in the background inherits an ignored SIGINT.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt) as caught:
        reducta.reducts(table, threads=threads, **ENDLESS)
    assert "relay" in [entry.name for entry in caught.traceback], "it came only after the search"
    assert reducta.reducts(table).complete


def test_other_threads_run_during_a_call_and_can_cancel_it(hard):
    table, cancel = reducta.Table(hard), reducta.Cancel()
    # Off the main thread no callback runs, so only a released GIL lets the timer fire.
    with ThreadPoolExecutor(1) as pool, pytest.warns(reducta.PartialWarning):
        found = pool.submit(search_beside, threading.Timer(0.1, cancel.request), table, cancel).result()
    assert found.stop == "cancelled"


def search_beside(timer, table, cancel):
    timer.start()
    return reducta.reducts(table, cancel=cancel, **ENDLESS)


def test_progress_is_seen_and_can_stop_a_call(hard):
    seen = []
    with pytest.warns(reducta.PartialWarning):
        found = reducta.reducts(hard, progress=lambda now: seen.append(now) or len(seen) < 2, **ENDLESS)
    assert found.stop == "cancelled" and seen[1].seconds > seen[0].seconds and seen[1].phase == "searching"


def test_an_exception_in_a_callback_reaches_the_caller(hard, zoo):
    with pytest.raises(ZeroDivisionError):
        reducta.reducts(hard, progress=lambda now: 1 / 0, **ENDLESS)
    with pytest.raises(reducta.OptionError, match="absent"):
        reducta.each_reduct(zoo, visit=lambda names: reducta.check(zoo, attributes=["absent"]))


def test_reducts_are_streamed(zoo):
    seen = []
    assert len(reducta.each_reduct(zoo, visit=seen.append, method="all")) == 33
    assert sorted(seen) == sorted(reducta.reducts(zoo, method="all"))
    with pytest.warns(reducta.PartialWarning):
        assert len(reducta.each_reduct(zoo, visit=lambda names: False, method="all")) == 1
