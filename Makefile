# make            builds the libraries and the command line
# make install    installs them under $(DESTDIR)$(PREFIX)
# make demo       prints the core, reducts, rules and a tree of a real table, from C
# make test       runs every test whose tools are here; with CI=true a missing tool is a failure
# make lint       does the same for formatters and linters
# make generated  rewrites include/reducta.h and docs/options.md from the source
# make bench      times Reducta beside its peers; benches/bench.mk has more
# make abi-baseline  records the ABI that the tests compare with

CARGO ?= cargo
RUSTC ?= rustc
CARGO_TARGET_DIR ?= target
PREFIX ?= /usr/local
LIBDIR ?= lib

# Where the libraries and the command are built.
BUILD = $(CARGO_TARGET_DIR)/release
COMMAND = $(BUILD)/reducta

VERSION := $(shell sed -n '/^version = /{s/.*"\(.*\)"/\1/p;q;}' Cargo.toml)
# As in build.rs: before 1.0, a minor version may change the ABI.
ABI := $(if $(filter 0.%,$(VERSION)),$(basename $(VERSION)),$(basename $(basename $(VERSION))))
ifeq ($(shell uname -s),Darwin)
shared = libreducta$(1).dylib
FRAMEWORKS = -framework CoreFoundation -framework IOKit -lobjc
else
shared = libreducta.so$(1)
endif
SONAME = $(call shared,.$(ABI))
WARNINGS = -Wall -Wextra -pedantic -Werror

.PHONY: all install uninstall demo generated test test-pkg-config test-cmake lint lint-rust lint-c
.DELETE_ON_ERROR:
.NOTPARALLEL:

all: $(BUILD)/built $(BUILD)/system-libraries

# Files record both steps, so that `sudo make install` after `make` needs no Rust.
$(BUILD)/built: Cargo.toml Cargo.lock build.rs $(shell find src -name '*.rs')
	$(CARGO) build --release --locked --target-dir $(CARGO_TARGET_DIR)
	ln -sf $(shared) $(BUILD)/$(SONAME)
	touch $@

# What a static link needs. Asking of an empty crate spares a second build of the real one, which needs no more.
$(BUILD)/system-libraries: Cargo.lock
	mkdir -p $(@D)
	$(RUSTC) --crate-type staticlib --print native-static-libs=$@ -o $@.a - </dev/null
	rm $@.a

# Installing

lib = $(LIBDIR:$(PREFIX)/%=%)
root = $(DESTDIR)$(PREFIX)
# The installed files name the prefix only by the way up to it, so they work wherever they are moved.
fill = sed -e 's|@VERSION@|$(VERSION)|; s|@ABI@|$(ABI)|; s|@SONAME@|$(SONAME)|' \
	-e "s|@UP@|$$(echo '$(lib)' | sed 's|[^/][^/]*|..|g')|; s|@LIBDIR@|$(lib)|" \
	-e "s|@SYSTEM_LIBRARIES@|$$(echo $$(cat $(BUILD)/system-libraries) $(FRAMEWORKS))|" \
	packaging/$(notdir $(1)).in >"$(root)/$(lib)/$(1)" && chmod 644 "$(root)/$(lib)/$(1)"

install: all
	$(if $(filter /%,$(lib)),$(error LIBDIR must be inside PREFIX))
	install -d "$(root)/bin" "$(root)/include" "$(root)/$(lib)/pkgconfig" "$(root)/$(lib)/cmake/reducta" "$(root)/share/doc/reducta"
	install -m 755 $(COMMAND) "$(root)/bin"
	install -m 644 include/reducta.h include/reducta.hpp "$(root)/include"
	install -m 644 LICENSE-APACHE LICENSE-MIT "$(root)/share/doc/reducta"
	install -m 644 $(BUILD)/libreducta.a "$(root)/$(lib)"
	install -m 755 $(BUILD)/$(shared) "$(root)/$(lib)/$(call shared,.$(VERSION))"
	ln -sf $(call shared,.$(VERSION)) "$(root)/$(lib)/$(SONAME)"
	ln -sf $(SONAME) "$(root)/$(lib)/$(shared)"
	$(call fill,pkgconfig/reducta.pc)
	$(call fill,cmake/reducta/reducta-config.cmake)
	$(call fill,cmake/reducta/reducta-config-version.cmake)

uninstall:
	cd "$(root)" && rm -rf bin/reducta include/reducta.h include/reducta.hpp share/doc/reducta \
		$(addprefix $(lib)/,libreducta.a $(shared) $(SONAME) $(call shared,.$(VERSION)) pkgconfig/reducta.pc cmake/reducta)

demo: $(BUILD)/built
	$(CC) $(CFLAGS) -Iinclude examples/demo.c -L$(BUILD) -lreducta -Wl,-rpath,"$(abspath $(BUILD))" -o $(BUILD)/demo
	$(BUILD)/demo examples/data/zoo.csv

generated:
	REDUCTA_UPDATE=1 $(CARGO) test --test capi generated

.PHONY: abi-baseline
abi-baseline:
	REDUCTA_UPDATE=1 $(CARGO) test --test host abi

# Testing

LEFT_OUT = $(CARGO_TARGET_DIR)/left-out
begin = mkdir -p $(CARGO_TARGET_DIR) && rm -f $(LEFT_OUT)
# $(call optional,PROBE,COMMAND,NOTE) runs the command if the probe succeeds, and otherwise keeps the note for `report`.
optional = if ($(1)) >/dev/null 2>&1; then $(2); else echo "  $(strip $(3))" >>$(LEFT_OUT); fi
report = if [ -s $(LEFT_OUT) ]; then echo "make $@ left out:"; cat $(LEFT_OUT); [ "$(CI)" != true ]; \
	else echo "make $@ left out nothing."; fi

test:
	@$(begin)
	$(CARGO) build --locked --lib --bins --tests
	$(CARGO) test --locked
	@$(call optional,valgrind --version,:,memory checks of the C and C++ clients: install valgrind)
	@$(call optional,pkg-config --version,$(MAKE) test-pkg-config $(TESTED),the C sample and the examples: install pkg-config)
	@$(call optional,cmake --version,$(MAKE) test-cmake $(TESTED),the C++ sample: install cmake)
	@$(call optional,Rscript -e 'library(testthat)',$(MAKE) test-r,the R package: install R and testthat)
	@$(call optional,$(HAS_PYTHON),$(MAKE) test-python,the Python package: install Python 3.11 and its venv)
	@$(report)

# What was built for the tests serves to test the installation.
TESTED = BUILD=$(CARGO_TARGET_DIR)/debug -o $(CARGO_TARGET_DIR)/debug/built

test-pkg-config test-cmake: all
	CC="$(CC)" CXX="$(CXX)" sh tests/install.sh $(@:test-%=%) $(MAKE) -o all BUILD=$(BUILD)

lint: lint-rust lint-c
	@$(begin)
	@$(call optional,$(HAS_PYTHON),$(MAKE) lint-python,Python: install Python 3.11 and its venv)
	@$(call optional,Rscript -e 'library(lintr)',$(MAKE) lint-r,the R package: install R and lintr)
	@$(report)

lint-rust:
	$(CARGO) fmt --check
	rustfmt --edition 2024 --check benches/interfaces/driver.rs
	$(CARGO) fmt --check --manifest-path tests/.fuzz/Cargo.toml
	$(CARGO) clippy --locked --all-targets -- -D warnings
	$(CARGO) clippy --locked --no-default-features -- -D warnings
	RUSTDOCFLAGS='-D warnings' $(CARGO) doc --locked --no-deps

lint-c:
	@! grep -o 'reducta_[a-z0-9_]*(' include/reducta.h | tr -d '(' | while read -r call; do \
		grep -qw $$call include/reducta.hpp || echo "include/reducta.hpp does not wrap $$call"; done | grep .
	$(CC) -std=c99 $(WARNINGS) -fsyntax-only -Iinclude $(wildcard examples/*.c bindings/c/*.c tests/capi/*.c)
	$(CC) -std=c99 $(WARNINGS) -fsyntax-only -Iinclude benches/latency.c benches/interfaces/driver.c
	$(CXX) -std=c++17 $(WARNINGS) -fsyntax-only -Iinclude $(wildcard examples/*.cpp bindings/cpp/*.cpp tests/capi/*.cpp)
	$(CXX) -std=c++20 $(WARNINGS) -Wshadow -Wconversion -Wold-style-cast -fsyntax-only -Iinclude examples/classify.cpp

-include benches/bench.mk bindings/*/*.mk
