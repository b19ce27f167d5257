#' Find the core
#'
#' `core()` finds the attributes that every reduct has. `check_attributes()` judges a set of attributes.
#'
#' @inheritParams describe_table
#' @param attributes The names of some attributes.
#' @return `core()` gives a character vector, with a [summary][summary.reducta_result]. A partial core holds the
#'   attributes that were proven in time. `check_attributes()` gives a list of whether the set is a `test` and a
#'   `reduct`, and of its `superfluous` attributes.
#' @examples
#' core(am ~ cyl + vs + gear + carb, mtcars)
#' check_attributes(am ~ cyl + vs + gear + carb, mtcars, c("cyl", "gear", "carb"))
#' @export
core <- function(formula, data = NULL, ...) {
  with_table(formula, data, list(...), "core", function(table, options, ...) {
    info <- checked(.Call(C_find_core, table, options))
    new_result(info$core, "reducta_core", info)
  })
}

#' @rdname core
#' @export
check_attributes <- function(formula, data = NULL, attributes, ...) {
  attributes <- option_items("attributes", attributes)
  with_table(formula, data, list(...), "check", function(table, options, ...) {
    as_record(checked(.Call(C_check_attributes, table, attributes, options)))
  })
}

#' @export
print.reducta_core <- function(x, ...) {
  info <- attr(x, "info")
  cat("Core (", info$notion, "): ", set_text(as.character(x)), "\n", sep = "")
  print_ending(info)
  print_cuts(info)
  invisible(x)
}

#' @export
as.data.frame.reducta_core <- function(x, ...) data.frame(attribute = as.character(x))
