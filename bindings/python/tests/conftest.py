from pathlib import Path

import pandas as pd
import pytest

ROOT = Path(__file__).resolve().parents[3]


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def zoo():
    return pd.read_csv(ROOT / "examples/data/zoo.csv")


@pytest.fixture
def iris():
    return pd.read_csv(ROOT / "tests/fixtures/iris.csv")


@pytest.fixture
def hard():
    """A table with far too many reducts to count."""
    return pd.read_csv(ROOT / "tests/fixtures/hard.csv")
