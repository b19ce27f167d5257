#!/bin/sh
# dist.sh DIRECTORY: builds a tarball there that holds the Rust dependencies. Run it from the repository's root.
set -eu

out=$1
cargo=${CARGO:-cargo}
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
cp -RL bindings/r "$stage/reducta"
cd "$stage/reducta/src/rust"

# `cargo vendor` takes every dependency that the manifest names, so the manifest keeps only those that R's build uses.
awk '
  /^\[/ { section = $0 }
  /^regex[a-z-]* = / { print; next }
  section ~ /^\[\[|dev-dependencies/ || /optional = true/ { next }
  section == "[features]" && /^[a-z-]+ = / { print $1 " = []"; next }
  { print }
' Cargo.toml > Cargo.toml.bare
mv Cargo.toml.bare Cargo.toml
rm -rf src/bin
"$cargo" vendor --quiet --respect-source-config --versioned-dirs vendor > /dev/null

mkdir ../../inst
{
  echo "Reducta is linked with these Rust crates. Their sources, authors and licences are in src/rust/vendor.tar.xz."
  echo
  "$cargo" tree --features regex --edges normal,build --prefix none --format '{p}: {l}' \
    --target x86_64-unknown-linux-gnu --target aarch64-unknown-linux-gnu --target x86_64-unknown-freebsd \
    --target x86_64-apple-darwin --target aarch64-apple-darwin |
    sed -e '/^reducta /d' -e '/^$/d' -e 's/ (\*)$//' -e 's/ (proc-macro)//' | sort -u
} > ../../inst/COPYRIGHTS

# Of a crate for another platform Cargo reads only the manifest, and it builds no dependency's tests.
for crate in vendor/*; do
  checksum=$(sed -n 's/.*"package": *\("[0-9a-f]*"\).*/\1/p' "$crate/.cargo-checksum.json")
  rm -rf "$crate/tests" "$crate/benches" "$crate/examples"
  if ! sed -n 's/^\([^ ]*\) v\([^:]*\):.*/vendor\/\1-\2/p' ../../inst/COPYRIGHTS | grep -qxF "$crate"; then
    find "$crate" -mindepth 1 -maxdepth 1 ! -name Cargo.toml -exec rm -rf {} +
    mkdir "$crate/src"
    : > "$crate/src/lib.rs"
  fi
  echo "{\"files\":{},\"package\":$checksum}" > "$crate/.cargo-checksum.json"
done
tar -cf - vendor | xz -2 > vendor.tar.xz
rm -rf vendor

cd "$stage"
R CMD build reducta
tarball=$(echo reducta_*.tar.gz)
size=$(wc -c < "$tarball")
[ "$size" -lt 10000000 ] || { echo "$tarball has $size bytes, and CRAN takes at most 10 MB" >&2; exit 1; }
rm -f "$out"/reducta_*.tar.gz
mv "$tarball" "$out/"
echo "$out/$tarball: $size bytes"
