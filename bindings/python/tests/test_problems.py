import pytest

import reducta

GATE = "circuit:INPUT(a, b)\nOUTPUT(g)\ng = AND(a, b)"
WIRING = "INPUT(a, b, c)\nOUTPUT(f)\ng = AND(a, b)\nf = AND(g, c)"


def test_a_problem_takes_its_own_options():
    assert reducta.describe(reducta.problem(GATE, faults="all"))["rows"] == 5
    assert reducta.problem(GATE, patterns=["01", "11"]).attributes == ("f(01)", "f(11)")
    with pytest.raises(reducta.OptionError, match="circuits"):
        reducta.problem("sorting:3", faults="all")


def test_facts_describe_circuits_languages_and_linear_problems():
    assert reducta.problem_facts(GATE)["basis"] == "primitive"
    assert list(reducta.problem_facts("words:0*10*", word_length=3)["lengths"]["h"]) == [0, 1, 2]
    assert len(reducta.problem_facts("salesman:4", witnesses=True)["witnesses"]) == 13


def test_gates_are_recognised_against_a_function():
    assert list(reducta.recognise_gates(WIRING, lambda x: (x[0] or x[1]) and x[2])["function"]) == ["AND", "OR"]
    with pytest.raises(ZeroDivisionError):
        reducta.recognise_gates(WIRING, lambda x: 1 / 0)
    with pytest.raises(reducta.ArgumentError, match="True or False"):
        reducta.recognise_gates(WIRING, lambda x: None)


def test_a_table_is_an_information_system():
    system = reducta.information_system(reducta.problem("words:0*1*", word_length=7))
    assert (system["I"], system["ir"], system["un"]) == (1, 7, 2)
