/* The live handles and texts of a random sequence of calls. */

#ifndef POOLS_H
#define POOLS_H

#include "../capi/check.h"
#include "random.h"

enum {
#define POOL(type) POOL_##type,
#include "pools.inc"
#undef POOL
    POOL_text,
    POOLS
};

enum { POOL_SIZE = 6 };
static void *pools[POOLS][POOL_SIZE];

static void release(int pool, void *handle) {
    switch (pool) {
#define POOL(type) case POOL_##type: type##_free(handle); break;
#include "pools.inc"
#undef POOL
    default: reducta_text_free(handle);
    }
}

/* Puts a handle in the place of another, which is freed. */
static void keep(int pool, void *handle) {
    void **place = &pools[pool][below(POOL_SIZE)];
    release(pool, *place);
    *place = handle;
}

/* A live handle, and now and then NULL. */
static void *some_handle(int pool) {
    void *handle = NULL;
    for (int tries = one_in(30) ? 0 : 20; tries > 0 && !handle; tries--) handle = PICK(pools[pool]);
    return handle;
}

/* A handle that the caller is to free, or NULL. Most stay, so that other calls find some. */
static void *take(int pool) {
    void **place = &pools[pool][below(POOL_SIZE)], *handle = one_in(4) ? *place : NULL;
    if (handle) *place = NULL;
    return handle;
}

static char *take_text(void) { return take(POOL_text); }

#endif
