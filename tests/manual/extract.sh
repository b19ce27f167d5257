#!/bin/sh
# extract.sh LANGUAGE FOLDER
# Gives each page of the manual with samples in that language a folder inside FOLDER, which holds the example tables,
# the program `sample.LANGUAGE` and what it must print, `expected`. docs/development.md describes the convention.
set -eu
language=$1
mkdir -p "$2"
out=$(cd "$2" && pwd)
cd "$(dirname "$0")/../.."

for page in $(grep -l "^\`\`\`$language\$" README.md docs/*.md); do
    folder=$out/$(basename "$page" .md)
    mkdir "$folder"
    cp -R examples examples/data/*.csv examples/problems/* "$folder"
    LANGUAGE=$language FOLDER=$folder awk '
        BEGIN { language = ENVIRON["LANGUAGE"]; folder = ENVIRON["FOLDER"] }
        /^```/ { kind = substr($1, 4); file = $2; next }
        kind != "" && /^(#|\/\/) Not tested: / { kind = "" }
        kind == "csv" { print >(folder "/" file) }
        kind != language { next }
        sub(/^ *(#|\/\/)> ?/, "") { expected = expected $0 "\n"; next }
        /^#include / { head = head $0 "\n"; next }
        { body = body $0 "\n" }
        END {
            if (language ~ /^c(pp)?$/) body = "int main(void) {\n" body "}\n"
            if (language == "rust") body = "fn main() -> Result<(), Box<dyn std::error::Error>> {\n" body "Ok(())\n}\n"
            printf "%s", head body >(folder "/sample." language)
            printf "%s", expected >(folder "/expected")
        }' "$page"
done
