"""Exact searches for reducts. Most peers know nothing of tables, so those jobs start from the minimal clauses."""

import ctypes
import io
import json
import signal
import subprocess
from importlib import import_module
from pathlib import Path

import numpy as np
import numpy.typing as npt
from contest import Entry, Job
from library import C, Handle, call, make, parsed, ranks, render, table

# The settings that its README gives as those of its paper.
FINDMINHS = {
    "enable_local_search": False,
    "enable_max_degree_bound": True,
    "enable_sum_degree_bound": False,
    "enable_efficiency_bound": True,
    "enable_packing_bound": True,
    "enable_sum_over_packing_bound": True,
    "packing_from_scratch_limit": 3,
    "greedy_mode": "Once",
}


def run(*command: str, given: bytes = b"") -> bytes:
    """What a program prints. It inherits the rest of this process's limit on CPU time, and ends it on reaching that."""
    left = signal.getitimer(signal.ITIMER_PROF)[0]
    done = subprocess.run(
        command,
        input=given,
        check=False,
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.setitimer(signal.ITIMER_PROF, left),
    )
    if done.returncode == -signal.SIGPROF:
        signal.raise_signal(signal.SIGPROF)
    done.check_returncode()
    return done.stdout


def clause_matrix(path: Path) -> npt.NDArray[np.uint8]:
    text = render("reducts", make("find_clauses", table(ranks(path))), "csv")
    return np.loadtxt(io.BytesIO(text), np.uint8, delimiter=",", skiprows=1, ndmin=2)


def clause_lists(path: Path) -> tuple[int, list[list[int]]]:
    matrix = clause_matrix(path)
    return matrix.shape[1], [np.flatnonzero(clause).tolist() for clause in matrix]


def search(matrix: npt.NDArray[np.uint8], method: str) -> Handle:
    shape = map(ctypes.c_size_t, matrix.shape)
    clauses = call("table_from_discernibility_matrix", Handle(matrix.ctypes.data), *shape, None)
    return make("find_reducts", clauses, method=method)


def all_by_reducta(path: Path) -> Entry:
    """It writes the reducts as text, since frobby must."""
    matrix = clause_matrix(path)
    return Entry(lambda: render("reducts", search(matrix, "all"), "text"), lambda text: text.count(b"{"))


def all_by_frobby(path: Path) -> Entry:
    matrix, text = clause_matrix(path), io.BytesIO()
    np.savetxt(text, matrix, "%d", header="{} {}".format(*matrix.shape), comments="")
    command = ["frobby", "alexdual", "-iformat", "4ti2"]
    return Entry(lambda: run(*command, given=text.getvalue()), lambda out: int(out.split(None, 1)[0]))


def shortest_by_reducta(path: Path) -> Entry:
    matrix = clause_matrix(path)
    return Entry(lambda: search(matrix, "shortest"), lambda found: len(parsed("reducts", found)["reducts"][0]))


def shortest_by_findminhs(path: Path) -> Entry:
    width, clauses = clause_lists(path)
    Path("clauses.json").write_text(json.dumps({"num_nodes": width, "edges": clauses}))
    Path("settings.json").write_text(json.dumps(FINDMINHS))
    command = ["findminhs", "solve", "--json", "clauses.json", "settings.json", "--solution", "found.json"]
    return Entry(lambda: run(*command), lambda _: len(json.loads(Path("found.json").read_text())))


def shortest_by_hitman(path: Path) -> Entry:
    hitman, (_, clauses) = import_module("pysat.examples.hitman"), clause_lists(path)
    return Entry(lambda: hitman.Hitman(bootstrap_with=clauses, htype="sorted").get(), len)


def shortest_by_cp_sat(path: Path) -> Entry:
    sat, (width, clauses) = import_module("ortools.sat.python.cp_model"), clause_lists(path)
    model, solver = sat.CpModel(), sat.CpSolver()
    chosen = [model.new_bool_var(str(attribute)) for attribute in range(width)]
    for clause in clauses:
        model.add_bool_or([chosen[attribute] for attribute in clause])
    model.minimize(sum(chosen))
    solver.parameters.num_workers = 1
    return Entry(lambda: solver.solve(model), lambda _: solver.objective_value)


def keys_by_reducta(path: Path) -> Entry:
    """The keys of a table are its reducts when each row has a decision of its own."""
    rows = np.unique(ranks(path)[:, :-1], axis=0)
    numbered = table(np.column_stack([rows, np.arange(len(rows))]))
    return Entry(lambda: make("find_reducts", numbered, method="all"), C.reducta_reducts_count)


def keys_by_desbordante(path: Path) -> Entry:
    algorithm = import_module("desbordante").ucc.algorithms.HPIValid()
    algorithm.load_data(table=import_module("pandas").DataFrame(np.unique(ranks(path)[:, :-1], axis=0)))
    return Entry(algorithm.execute, lambda _: len(algorithm.get_uccs()))


JOBS = {
    "all": Job("all reducts, from clauses", "reducts", {"Reducta": all_by_reducta, "frobby": all_by_frobby}),
    "keys": Job("all minimal keys", "keys", {"Reducta": keys_by_reducta, "Desbordante": keys_by_desbordante}),
    "shortest": Job(
        "a shortest reduct, from clauses",
        "attributes",
        {
            "Reducta": shortest_by_reducta,
            "findminhs": shortest_by_findminhs,
            "PySAT Hitman": shortest_by_hitman,
            "CP-SAT": shortest_by_cp_sat,
        },
    ),
}
