CARGO ?= cargo

.PHONY: generated

# Rewrites the files that are made from the source: include/reducta.h and docs/options.md.
generated:
	REDUCTA_UPDATE=1 $(CARGO) test --test capi generated
