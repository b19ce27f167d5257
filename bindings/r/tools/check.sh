#!/bin/sh
# check.sh DIRECTORY [STEP...]: checks the tarball there, and the last commit, away from the checkout. The steps are
# tarball, torture (which needs it) and git. Run it from the repository's root.
set -eu

tarball=$(echo "$1"/reducta_*.tar.gz)
shift
checkout=$(pwd)
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
cd "$stage"
unset REDUCTA_LIB

tarball() {
  cp "$tarball" .
  CARGO_NET_OFFLINE=true R CMD check --no-manual reducta_*.tar.gz || { tail -n 40 reducta.Rcheck/00install.out; exit 1; }
  if grep -E '^Status:.*(ERROR|WARNING)' reducta.Rcheck/00check.log; then exit 1; fi
}

torture() {
  (
    export R_LIBS="$stage/reducta.Rcheck" REDUCTA_TORTURE="${REDUCTA_TORTURE:-101}" NOT_CRAN=true
    Rscript "$checkout/bindings/r/tools/torture.R"
    cd reducta.Rcheck/tests && Rscript testthat.R
  )
}

# The clone is gone before the package is loaded, so nothing can lean on it.
from_git() {
  git clone --quiet "$checkout" clone
  mkdir library
  Rscript -e "remotes::install_git('file://$stage/clone', subdir = 'bindings/r', lib = 'library', dependencies = FALSE)"
  rm -rf clone
  Rscript -e 'library(reducta, lib.loc = "library"); data(Zoo, package = "mlbench")' \
    -e 'stopifnot(length(print(reducts(type ~ ., Zoo, method = "all"))) == 33)'
}

for step in ${*:-tarball torture git}; do
  case $step in
    git) from_git ;;
    *) "$step" ;;
  esac
done
