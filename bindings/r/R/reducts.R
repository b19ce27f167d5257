# Reducts and clauses. A result is a true list, so that every idiom of R works on it, until it is so long that a vector
# for each reduct would cost too much. Then it stays packed: `codes` holds the attributes end to end, and `ends` says
# where each reduct ends.

most_unpacked <- 1e6

new_reducts <- function(sets, info, packed) {
  new_result(sets, c(if (packed) "reducta_packed", "reducta_reducts"), info)
}

attribute_names <- function(x) attr(x, "info")$frequency$attribute

# The packed form of some of the sets.
gather <- function(packed, picked) {
  ends <- .subset2(packed, "ends")
  starts <- ends[pmax(picked - 1L, 1L)] * (picked > 1L)
  sizes <- ends[picked] - starts
  list(codes = .subset2(packed, "codes")[rep(starts, sizes) + sequence(sizes)], ends = cumsum(sizes))
}

packed_sizes <- function(packed) as.integer(diff(c(0, .subset2(packed, "ends"))))

unpack <- function(packed, names) {
  sizes <- packed_sizes(packed)
  owners <- structure(rep.int(seq_along(sizes), sizes), levels = character(length(sizes)), class = "factor")
  unname(split.default(names[as.integer(.subset2(packed, "codes"))], owners))
}

from_packed <- function(sets, info, packed = NA) {
  if (is.na(packed)) packed <- length(sets$ends) > most_unpacked
  new_reducts(if (packed) sets else unpack(sets, info$frequency$attribute), info, packed)
}

reducts_value <- function(handle, packed = NA) {
  if (!is.logical(packed) || length(packed) != 1L) fail("argument", "`packed` must be TRUE, FALSE or NA")
  found <- using(handle, function(found) list(.Call(C_pack_reducts, found), checked(.Call(C_reducts_info, found))))
  from_packed(found[[1L]], found[[2L]], packed)
}

#' Find reducts
#'
#' A reduct is a minimal set of attributes that tells the decisions apart as well as all attributes do. `reducts()`
#' finds one greedily, or with `method` `"all"`, one `"shortest"` or `"all-shortest"`. `each_reduct()` hands them to a
#' function as they are found, in any order, and keeps only their counts, as `count = TRUE` does. `clauses()` finds the
#' rows of the simplified discernibility matrix.
#'
#' @inheritParams describe_table
#' @param packed Whether to keep the reducts in two flat vectors, at about a byte for each attribute. By default over a
#'   million are packed. `length()`, `lengths()`, `[`, `[[`, `lapply()` and the methods here work on both forms, but
#'   a `for` loop over packed reducts needs `as.list()`.
#' @param visit A function that gets the names of each reduct. It stops the search by returning `FALSE`.
#' @return A list of character vectors, in order of length. Its [summary][summary.reducta_result] has the `count`, the
#'   `lengths` and each attribute's `frequency`, and stays that of the whole search after indexing.
#'
#'   `as.data.frame()` gives the `length` and the `attributes` of each reduct, and `as.matrix()` a logical matrix with a
#'   column for each attribute. `predict()` gives `newdata` with only the columns of one reduct, and the decision if it
#'   is there.
#' @examples
#' found <- reducts(am ~ cyl + vs + gear + carb + hp, mtcars, method = "all")
#' found
#' found[[1]]
#' as.matrix(found)
#' head(predict(found, mtcars))
#'
#' if (requireNamespace("mlbench", quietly = TRUE)) {
#'   data(Zoo, package = "mlbench")
#'   print(length(reducts(type ~ ., Zoo, method = "all")))
#'   each_reduct(type ~ ., Zoo, print, method = "all-shortest")
#' }
#' @export
reducts <- function(formula, data = NULL, ..., packed = NA) {
  with_table(formula, data, list(...), "reducts", function(table, options, ...) {
    reducts_value(checked(.Call(C_find_reducts, table, options)), packed)
  })
}

#' @rdname reducts
#' @export
each_reduct <- function(formula, data = NULL, visit, ...) {
  visit <- match.fun(visit)
  invisible(with_table(formula, data, list(...), "reducts", function(table, options, ...) {
    names <- .Call(C_attribute_names, table)
    reducts_value(checked(.Call(C_stream_reducts, table, options, function(codes) visit(names[codes]))))
  }))
}

#' @rdname reducts
#' @export
clauses <- function(formula, data = NULL, ..., packed = NA) {
  with_table(formula, data, list(...), "clauses", function(table, options, ...) {
    reducts_value(checked(.Call(C_find_clauses, table, options)), packed)
  })
}

#' @rdname reducts
#' @param x,object Reducts.
#' @param n The most reducts to show.
#' @export
print.reducta_reducts <- function(x, n = 10, ...) {
  info <- attr(x, "info")
  noun <- if (info$method == "clauses") "clause" else "reduct"
  part <- if (length(x) != info$count) paste(if (length(x) > 0L) count_text(length(x)) else "None listed", "of ")
  cat(part, counted(info$count, noun), " (", toString(c(setdiff(info$method, "clauses"), info$notion)), ")\n", sep = "")
  print_ending(info)
  writeLines(vapply(x[seq_len(min(n, length(x)))], set_text, ""))
  print_rest(length(x) - n, noun)
  if (length(x) == 0L && info$count > 0) print(info$lengths, row.names = FALSE)
  if (inherits(x, "reducta_packed")) cat("They are packed: a for loop needs as.list(x)\n")
  print_cuts(info)
  invisible(x)
}

#' @export
`[.reducta_reducts` <- function(x, i) new_reducts(.subset(x, positions(i, length(x))), attr(x, "info"), FALSE)

#' @export
as.list.reducta_reducts <- function(x, ...) .subset(x, seq_along(x))

#' @method lengths reducta_reducts
#' @export
lengths.reducta_reducts <- function(x, use.names = TRUE) lengths(unclass(x), use.names) # nolint: object_name_linter.

#' @export
as.data.frame.reducta_reducts <- function(x, ...) list2DF(list(length = lengths(x), attributes = as.list(x)))

#' @export
as.matrix.reducta_reducts <- function(x, ...) {
  names <- attribute_names(x)
  codes <- if (inherits(x, "reducta_packed")) as.integer(.subset2(x, "codes")) else match(unlist(x), names)
  holds <- matrix(FALSE, length(x), length(names), dimnames = list(NULL, names))
  holds[cbind(rep.int(seq_len(length(x)), lengths(x)), codes)] <- TRUE
  holds
}

#' @rdname reducts
#' @param newdata A data frame.
#' @param which The position of the reduct.
#' @export
predict.reducta_reducts <- function(object, newdata, which = 1, ...) {
  reduct <- object[which][[1L]]
  check_present(reduct, names(newdata))
  as.data.frame(newdata)[c(reduct, intersect(attr(object, "info")$decision, names(newdata)))]
}

#' @export
length.reducta_packed <- function(x) length(.subset2(x, "ends"))

#' @export
names.reducta_packed <- function(x) NULL

#' @method lengths reducta_packed
#' @export
lengths.reducta_packed <- function(x, use.names = TRUE) packed_sizes(x) # nolint: object_name_linter.

#' @export
`[.reducta_packed` <- function(x, i) from_packed(gather(x, positions(i, length(x))), attr(x, "info"))

#' @export
`[[.reducta_packed` <- function(x, i) {
  picked <- positions(i, length(x))
  if (length(picked) != 1L) fail("argument", "[[ takes one position")
  attribute_names(x)[as.integer(gather(x, picked)$codes)]
}

#' @export
as.list.reducta_packed <- function(x, ...) unpack(x, attribute_names(x))

#' @method unlist reducta_packed
#' @export
unlist.reducta_packed <- function(x, ...) { # nolint: object_name_linter.
  attribute_names(x)[as.integer(.subset2(x, "codes"))]
}

#' @export
str.reducta_packed <- function(object, ...) cat(" ", counted(length(object), "packed set"), "\n", sep = "")
