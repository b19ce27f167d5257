"""stage.py LIBRARY FOLDER: lays the package out in a folder as its wheel does, around a library that is built already."""

import shutil
import sys
from pathlib import Path

import cffi

HERE = Path(__file__).resolve().parent


def declarations() -> str:
    """The header without its preprocessor lines and what they enclose for C++."""
    lines = (HERE / "../../../include/reducta.h").read_text(encoding="utf-8").splitlines()
    return "\n".join(line for line in lines if not line.startswith("#") and 'extern "C"' not in line)


def main(library: Path, folder: Path) -> None:
    package = folder / "reducta"
    shutil.rmtree(package, ignore_errors=True)
    shutil.copytree(HERE / "../src/reducta", package, ignore=shutil.ignore_patterns("_native", "__pycache__"))
    native = package / "_native"
    native.mkdir()
    ffi = cffi.FFI()
    ffi.cdef(declarations())
    ffi.set_source("ffi", None)
    ffi.compile(str(native))
    (native / "__init__.py").write_text(f"from .ffi import ffi\n\nlib = ffi.dlopen({str(library.resolve())!r})\n")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
