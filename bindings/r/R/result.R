# What all results share: the record of how they were made, and the way they are printed and indexed.

new_result <- function(x, class, info, ...) structure(x, info = info, ..., class = c(class, "reducta_result"))

as_record <- function(fields) structure(fields, class = "reducta_record")

count_text <- function(count) {
  if (is.null(attr(count, "exact"))) format(count, big.mark = ",", scientific = FALSE) else attr(count, "exact")
}

counted <- function(count, noun) paste0(count_text(count), " ", noun, if (count != 1) "s")

set_text <- function(names) paste0("{", paste(encodeString(names), collapse = ", "), "}")

print_ending <- function(info) {
  if (isFALSE(info[["complete"]])) cat("PARTIAL: stopped by the ", info[["stop"]], ".\n", sep = "")
}

print_rest <- function(rest, noun) {
  if (rest > 0) cat("... and ", counted(rest, paste("more", noun)), "\n", sep = "")
}

print_cuts <- function(info) {
  columns <- unique(info[["cuts"]]$attribute)
  if (length(columns) > 0L) cat(counted(length(columns), "column"), "cut into intervals: see summary(x)$cuts\n")
  uncut <- info[["cuts"]]$attribute[is.na(info[["cuts"]]$cut)]
  if (length(uncut) > 0L) cat("Columns with no cut tell no rows apart: ", set_text(uncut), "\n", sep = "")
}

# The positions that `i` picks among `count`, by R's rules of indexing, except that none may be out of range.
positions <- function(i, count) {
  picked <- seq_len(count)[i]
  if (anyNA(picked)) fail("argument", "the subscript is NA or out of bounds: the length is ", count)
  picked
}

#' How a result was made
#'
#' @param object A result.
#' @param x A summary.
#' @param ... Unused.
#' @return A list of the result's figures and of the method, notion, limits and `cuts` that it was made with.
#'   `complete` is `FALSE` for a partial result, and `stop` then names the limit. Counts from 2^53 up keep their digits
#'   in the attribute `exact`.
#' @examples
#' found <- reducts(Species ~ ., iris, method = "all")
#' summary(found)
#' summary(found)$frequency
#' @export
summary.reducta_result <- function(object, ...) as_record(attr(object, "info"))

#' @rdname summary.reducta_result
#' @export
print.reducta_record <- function(x, ...) {
  fields <- unclass(x)
  tables <- vapply(fields, is.list, NA)
  shown <- Filter(function(field) length(field) > 0L && !all(is.na(field)), fields[!tables])
  text <- function(field) {
    if (is.character(field)) toString(encodeString(field)) else toString(count_text(field))
  }
  print_ending(fields)
  writeLines(paste(format(names(shown)), vapply(shown, text, "")))
  for (name in names(Filter(NROW, fields[tables]))) {
    field <- fields[[name]]
    if (is.data.frame(field)) {
      cat("\n", name, ":\n", sep = "")
      print(utils::head(field, 50L), row.names = FALSE)
      print_rest(nrow(field) - 50L, "row")
    } else {
      cat("\n$", name, " holds ", counted(length(field), sub("s$", "", name)), "\n", sep = "")
    }
  }
  invisible(x)
}

# The library numbers nodes and rules from 0.
count_from_one <- function(frame, columns) {
  for (name in intersect(columns, names(frame))) frame[[name]] <- frame[[name]] + 1L
  frame
}
