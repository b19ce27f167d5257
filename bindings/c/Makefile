# A C project that finds an installed Reducta with pkg-config. `make STATIC=1` links the library in.

PKG_CONFIG ?= pkg-config
libdir := $(shell $(PKG_CONFIG) --variable=libdir reducta)

CPPFLAGS += $(shell $(PKG_CONFIG) --cflags reducta)
ifdef STATIC
# -lreducta would choose the shared library.
LDLIBS += $(libdir)/libreducta.a $(filter-out -lreducta,$(shell $(PKG_CONFIG) --static --libs reducta))
else
LDLIBS += $(shell $(PKG_CONFIG) --libs reducta) -Wl,-rpath,$(libdir)
endif

reducts: reducts.c
