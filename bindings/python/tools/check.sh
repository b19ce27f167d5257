#!/bin/sh
# check.sh DIRECTORY: builds a wheel there. It and an installation from the last commit then each run the main job, in
# a clean environment outside the checkout. Run it from the repository's root.
set -eu

root=$PWD
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

# run NAME REQUIREMENT
run() (
  cd "$stage"
  "${PYTHON:-python3}" -m venv "$1"
  "$1/bin/pip" install --quiet --disable-pip-version-check "$2"
  "$1/bin/python" - "$root/examples/data/zoo.csv" <<'END'
import importlib.resources, sys
import reducta

assert reducta.__file__.startswith(sys.prefix) and (importlib.resources.files(reducta) / "py.typed").is_file()
assert len(reducta.reducts(sys.argv[1], method="all")) == 33
assert list(reducta.reducts([[0, 0, 0], [0, 1, 1]])) == [("a2",)]
assert reducta.decision_tree(sys.argv[1]).render("svg").count("<svg") == 1
print("reducta", reducta.__version__, "works from", reducta.__file__)
END
)

rm -f "$1"/reducta-*.whl
"${PYTHON:-python3}" -m pip wheel --quiet --disable-pip-version-check --no-deps --wheel-dir "$1" "$root/bindings/python"
run wheel "$(echo "$1"/reducta-*.whl)"
run git "git+file://$root#subdirectory=bindings/python"
