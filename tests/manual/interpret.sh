#!/bin/sh
# interpret.sh LANGUAGE COMMAND...
# Runs the manual's samples in a language that needs no compiler, and compares what they print with what it shows.
set -eu
language=$1
shift
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
sh "$(dirname "$0")/extract.sh" "$language" "$scratch"

for folder in "$scratch"/*; do
    echo "The $language samples of $(basename "$folder").md"
    cd "$folder"
    "$@" "sample.$language" >printed
    sed 's/ *$//' printed | diff -u expected -
done
