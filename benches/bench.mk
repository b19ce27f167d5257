# Measurements; the top Makefile includes this, and docs/performance.md has the method.
#
# make bench [TABLES=folder] [JOBS='all shortest'] [LIMIT=seconds] [CHART=file.svg]
# make bench-latency [FOLLOW=seconds] [ONLY=word] [THREADS=1]
# make bench-interfaces [SCALE=10] [ROUNDS=3] [ONLY=pattern]
# make bench-shards

PYTHON ?= python3
PEERS = $(abspath $(CARGO_TARGET_DIR))/peers
LIMIT ?= 10
CHART ?= $(PEERS)/performance.svg
FOLLOW ?= 2

.PHONY: bench bench-latency bench-interfaces bench-shards

bench: $(BUILD)/built $(PEERS)/main/installed $(PEERS)/rough/installed $(PEERS)/bin/findminhs $(PEERS)/bin/frobby
	PATH="$(PEERS)/bin:$$PATH" REDUCTA_BUILD="$(abspath $(BUILD))" "$(PEERS)/main/bin/python" -B benches/peers/race.py \
		$(TABLES) --peers "$(PEERS)" --limit $(LIMIT) --chart "$(CHART)" --jobs $(JOBS)

# Every peer is installed under $(PEERS), and nothing elsewhere.
$(PEERS)/main/installed: benches/peers/requirements.txt
$(PEERS)/rough/installed: benches/peers/requirements-rough.txt
$(PEERS)/main/installed $(PEERS)/rough/installed:
	$(PYTHON) -m venv "$(@D)"
	"$(@D)/bin/pip" install --quiet --disable-pip-version-check -r $^
	touch "$@"

$(PEERS)/bin/findminhs:
	$(CARGO) install --locked --root "$(PEERS)" findminhs@2.1.0

# Debian's package is unpacked, which needs no root. Without apt, a frobby on the PATH is used, or none.
$(PEERS)/bin/frobby:
	mkdir -p "$(@D)" "$(PEERS)/debian"
	-cd "$(PEERS)/debian" && apt-get download frobby libgmpxx4ldbl && for one in *.deb; do dpkg -x $$one .; done \
		&& printf '#!/bin/sh\nLD_LIBRARY_PATH="%s" exec "%s" "$$@"\n' "$$PWD"/usr/lib/*-linux-* "$$PWD/usr/bin/frobby" >"$@" \
		&& chmod +x "$@"

bench-latency: $(BUILD)/built
	$(CC) -O2 -Iinclude benches/latency.c -L$(BUILD) -lreducta -Wl,-rpath,"$(abspath $(BUILD))" -o $(BUILD)/latency
	$(BUILD)/latency $(FOLLOW) "$(ONLY)" $(or $(THREADS),1)

INTERFACES = $(abspath $(CARGO_TARGET_DIR))/interfaces

bench-interfaces: $(BUILD)/built
	$(MAKE) $(PYTHON_WORK)/installed install-r REDUCTA_LIB="$(abspath $(BUILD))/libreducta.a"
	$(call stage-python,$(BUILD)/$(shared))
	mkdir -p "$(INTERFACES)"
	$(RUSTC) --edition 2024 -O benches/interfaces/driver.rs --extern reducta=$(BUILD)/libreducta.rlib -o "$(INTERFACES)/rust" \
		$$(find $(BUILD) -name '*.rlib' -o -name '*$(suffix $(shared))' | sed 's|^|-Ldependency=|; s|/[^/]*$$||')
	$(CC) -O2 -Iinclude benches/interfaces/driver.c -L$(BUILD) -lreducta -Wl,-rpath,"$(abspath $(BUILD))" -o "$(INTERFACES)/c"
	$(R_ENV) $(PYTHON_RUN) benches/interfaces/run.py "$(INTERFACES)" $(COMMAND) --scale $(or $(SCALE),1) --rounds $(or $(ROUNDS),1) \
		--only "$(ONLY)"

bench-shards: $(BUILD)/built
	$(MAKE) $(PYTHON_WORK)/installed
	$(call stage-python,$(BUILD)/$(shared))
	$(PYTHON_RUN) benches/interfaces/shards.py
