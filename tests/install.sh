#!/bin/sh
# install.sh pkg-config|cmake MAKE...
# Stages an installation and moves it, then builds and runs a copy of a sample project against it, shared and static.
set -eu

route=$1
shift
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# The two routes take different depths of library folder, since the installed files must find the prefix from either.
if [ "$route" = cmake ]; then lib=lib; else lib=lib/deeper; fi
"$@" -s install DESTDIR="$scratch/staged here" PREFIX=/opt/reducta LIBDIR="/opt/reducta/$lib"
prefix=$scratch/moved
mv "$scratch/staged here/opt/reducta" "$prefix"
cp -R bindings/c bindings/cpp examples "$scratch"
checkout=$PWD
cd "$scratch"
unset MAKEFLAGS MAKELEVEL LD_LIBRARY_PATH
passed=0

# prints TEXT COMMAND...: the command succeeds, and a line of its output starts with the text.
prints() {
    text=$1
    shift
    "$@" >output
    grep -q "^$text" output || { cat output; echo "$*: no line starts with '$text'"; exit 1; }
    passed=$((passed + 1))
}

zoo=examples/data/zoo.csv
if [ "$route" = cmake ]; then
    cmake -S cpp -B build -DCMAKE_PREFIX_PATH="$prefix" --log-level=WARNING
    cmake --build build --parallel 2
    shared=build/reducts static=build/reducts-static
else
    export PKG_CONFIG_PATH="$prefix/$lib/pkgconfig"
    make -s -B -C c STATIC=1
    mv c/reducts c/reducts-static
    make -s -C c
    shared=c/reducts static=c/reducts-static
    flags="$(pkg-config --cflags --libs reducta) -Wl,-rpath,$prefix/$lib"
    ${CC:-cc} examples/demo.c $flags -o demo
    ${CXX:-c++} -std=c++17 examples/classify.cpp $flags -o classify
    prints 'Core: {aquatic, legs}' ./demo $zoo
    prints 'bends' ./classify
fi
prints '33 reducts' "$prefix/bin/reducta" reducts $zoo --method all

# Linking takes the plain name, but running must take only the soname.
rm -f "$prefix/$lib/libreducta.so" "$prefix/$lib/libreducta.dylib"
prints '33 reducts' $shared $zoo

(cd "$checkout" && "$@" -s uninstall PREFIX="$prefix" LIBDIR=$lib)
prints 'nothing' echo "$(find "$prefix" ! -type d | grep . || echo nothing) is left"
prints '33 reducts' $static $zoo
echo "$route: $passed passed, 0 failed"
