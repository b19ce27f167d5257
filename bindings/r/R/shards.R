# Searches in pieces, on whatever runs an lapply().

#' Split a search among machines
#'
#' `sharded_reducts()` and `sharded_dynamic_reducts()` give what [reducts()] and [dynamic_reducts()] do, but split the
#' search into shards, hand them to a function like [lapply()], and merge what comes back. With
#' `future.apply::future_lapply` the shards run wherever the plan says. Every worker needs this package. For reducts,
#' `method` is `"all"` or `"all-shortest"`.
#'
#' For a job array, `reducts_shard()` and `dynamic_shard()` do one shard, and `merge_reducts()` and `merge_dynamic()`
#' put all together, in any order. They refuse a missing or repeated shard, and one of another table or other options.
#'
#' @inheritParams dynamic_reducts
#' @inheritParams reducts
#' @param shards For `sharded_*()`, how many shards to make: several times as many as there are workers. For
#'   `merge_*()`, a list or vector of all the shards.
#' @param lapply A function like [lapply()]. Each shard uses one thread, unless `threads` is given.
#' @param shard Which shard to do, like `"3/8"` for the third of eight.
#' @param seed The seed of the samples, which must be the same in every shard.
#' @return A shard is one string. The others give what [reducts()] or [dynamic_reducts()] does.
#' @examples
#' sharded_reducts(am ~ cyl + vs + gear + carb + hp, mtcars, method = "all", shards = 4)
#'
#' parts <- lapply(c("1/2", "2/2"), function(shard) dynamic_shard(am ~ cyl + gear + hp, mtcars, shard = shard))
#' merge_dynamic(parts)
#' @export
sharded_reducts <- function(formula, data = NULL, ..., shards = 64, lapply = base::lapply, packed = NA) {
  texts <- run_shards(if (!missing(formula)) formula, data, list(...), "reducts", shards, lapply)
  merge_reducts(texts, packed = packed)
}

#' @rdname sharded_reducts
#' @export
sharded_dynamic_reducts <- function(formula, data = NULL, ..., subtables = NULL, shards = 64, lapply = base::lapply) {
  arguments <- with_subtables(list(...), subtables)
  if (is.null(arguments[["seed"]])) arguments[["seed"]] <- sample.int(.Machine$integer.max, 1L)
  merge_dynamic(run_shards(if (!missing(formula)) formula, data, arguments, "dynamic", shards, lapply))
}

#' @rdname sharded_reducts
#' @export
reducts_shard <- function(formula, data = NULL, ..., shard) {
  one_shard(formula, data, list(..., shard = shard), "reducts")
}

#' @rdname sharded_reducts
#' @export
dynamic_shard <- function(formula, data = NULL, ..., subtables = NULL, seed = 0, shard) {
  one_shard(formula, data, with_subtables(list(..., seed = seed, shard = shard), subtables), "dynamic")
}

#' @rdname sharded_reducts
#' @export
merge_reducts <- function(shards, ..., packed = NA) {
  reducts_value(checked(.Call(C_merge_reducts, shard_texts(shards), make_options(list(...), "merge"))), packed)
}

#' @rdname sharded_reducts
#' @export
merge_dynamic <- function(shards, ...) {
  dynamic_value(checked(.Call(C_merge_dynamic, shard_texts(shards), make_options(list(...), "merge"))))
}

one_shard <- function(formula, data, arguments, call) {
  with_table(formula, data, arguments, call, function(table, options, ...) {
    bytes <- checked(
      if (call == "reducts") .Call(C_shard_reducts, table, options) else .Call(C_shard_dynamic, table, options)
    )
    `Encoding<-`(rawToChar(bytes), "UTF-8")
  })
}

# parallel::mclapply() gives a failure in place of a result, and NULL for a worker that died.
shard_texts <- function(shards) {
  for (shard in shards) {
    if (inherits(shard, "try-error")) stop(attr(shard, "condition"))
    if (!is.null(shard) && !is.character(shard)) fail("argument", "each of `shards` must be a string")
  }
  utf8(as.character(unlist(shards)), "`shards`")
}

# The function that workers get. It holds the evaluated columns, and nothing of the caller's environment.
shard_job <- function(source, arguments, call) {
  force(source)
  force(arguments)
  force(call)
  function(shard) one_shard(source, NULL, c(arguments, shard = shard), call)
}

# A sequential future calls lapply() from this frame, so nothing here may have that name.
run_shards <- function(formula, data, arguments, call, count, map) {
  if (!is.numeric(count) || length(count) != 1L || !count %in% seq_len(1e6)) {
    fail("argument", "`shards` must be a whole number from 1 to 1000000")
  }
  source <- as_source(formula, data, named_arguments(arguments))
  arguments <- source$arguments
  if (is.null(arguments[["threads"]])) arguments[["threads"]] <- 1L
  job <- shard_job(new_source(source$make, source$label, as_is = source$as_is), arguments, call)
  match.fun(map)(sprintf("%d/%d", seq_len(count), as.integer(count)), job)
}
