# The R package; the top Makefile includes this. The targets link one library that is built here, unoptimised so that
# it builds fast, or the one that REDUCTA_LIB names. Only check-r builds Rust the way an installation does.

CARGO ?= cargo
R_WORK := $(CURDIR)/target/r
R_BUILD = $(CARGO) rustc --lib --no-default-features --features regex --target-dir "$(R_WORK)"
R_ENV = R_LIBS="$(R_WORK)/library" REDUCTA_LIB="$(or $(REDUCTA_LIB),$(R_WORK)/debug/libreducta.a)"

.PHONY: install-r test-r lint-r docs-r dist-r check-r

# Installs the package into target/r/library, for the targets below.
install-r:
ifndef REDUCTA_LIB
	$(R_BUILD) --crate-type staticlib --config profile.dev.opt-level=0 --config profile.dev.debug=false
endif
	mkdir -p "$(R_WORK)/library"
	$(R_ENV) R CMD INSTALL --preclean --clean --library="$(R_WORK)/library" bindings/r

test-r: install-r
	cd bindings/r/tests && $(R_ENV) NOT_CRAN=true Rscript testthat.R
	$(R_ENV) sh tests/manual/interpret.sh r Rscript

lint-r: install-r
	$(CC) -std=c99 -Wall -Wextra -Wpedantic -Wconversion -Werror -fsyntax-only -Iinclude \
		-isystem "$$(Rscript -e 'cat(R.home("include"))')" bindings/r/src/*.c
	$(R_ENV) Rscript bindings/r/tools/lint.R

# Rewrites NAMESPACE and the help pages from the comments in bindings/r/R.
docs-r:
	Rscript -e 'roxygen2::roxygenise("bindings/r", load_code = "source", clean = TRUE)'

# Makes target/r/reducta_VERSION.tar.gz, which holds the Rust dependencies and installs offline.
dist-r: install-r
	$(R_ENV) CARGO="$(CARGO)" sh bindings/r/tools/dist.sh "$(R_WORK)"

# The slow checks: R CMD check of that tarball, the tests under gctorture, and an installation from git.
check-r: dist-r
	sh bindings/r/tools/check.sh "$(R_WORK)"
