# Rules are a character vector of their conditions, with the table of their figures beside it.

rules_value <- function(handle, training) {
  frame <- checked(.Call(C_rules_frame, handle))
  info <- checked(.Call(C_rules_info, handle))
  if (is.null(training)) {
    decisions <- if (info$inhibitory) sub("^not ", "", frame$decision) else frame$decision
    training <- named_classes(c(decisions, info$fallback))
  }
  new_model(frame$conditions, "rules", handle, info, training, frame = frame)
}

#' Find decision rules
#'
#' `rules()` finds a compact covering system, or with `method` the `"greedy"`, `"shortest"`, `"irreducible"` or
#' `"optimal"` rules of each row, or those of a `"reduct"` or a `"tree"`. `filter_rules()` keeps and sorts some, by the
#' options of the call `"filter"`. `tree_rules()` gives a rule for each path of a tree that some row takes.
#'
#' @inheritParams describe_table
#' @param x Rules.
#' @param tree A result of [decision_tree()].
#' @return Rules, with an element for each. `[` picks some, which [predict][predict.reducta_model] on their own. `$`
#'   gives a column of `as.data.frame()`: `conditions`, `decision`, `length`, `matched`, `support`, `confidence`,
#'   `coverage`, `lift` or `certain`.
#' @examples
#' found <- rules(Species ~ ., iris)
#' found
#' found[found$support >= 10]
#' as.data.frame(filter_rules(found, sort = "support", top = 2), what = "conditions")
#' tree_rules(decision_tree(Species ~ ., iris, max_depth = 2), Species ~ ., iris)
#' @export
rules <- function(formula, data = NULL, ...) {
  with_table(formula, data, list(...), "rules", function(table, options, source) {
    rules_value(checked(.Call(C_find_rules, table, options)), training_of(source))
  })
}

#' @rdname rules
#' @export
filter_rules <- function(x, ...) {
  kept <- checked(.Call(C_rules_filter, model_handle(x, "rules"), make_options(list(...), "filter")))
  rules_value(kept, attr(x, "training"))
}

#' @rdname rules
#' @export
tree_rules <- function(tree, formula, data = NULL, ...) {
  with_table(formula, data, list(...), "filter", function(table, options, source) {
    rules_value(checked(.Call(C_tree_rules, model_handle(tree, "tree"), table, options)), training_of(source))
  })
}

#' @export
`[.reducta_rules` <- function(x, i) {
  rules_value(checked(.Call(C_rules_select, model_handle(x), positions(i, length(x)))), attr(x, "training"))
}

#' @export
`$.reducta_rules` <- function(x, name) attr(x, "frame")[[name]]

#' @rdname rules
#' @param what `"rules"` for a row for each rule, or `"conditions"` for a row for each condition.
#' @param row.names,optional Unused.
#' @export
as.data.frame.reducta_rules <- function(x, row.names = NULL, optional = FALSE, ..., # nolint: object_name_linter.
                                        what = c("rules", "conditions")) {
  if (match.arg(what) == "rules") return(attr(x, "frame"))
  count_from_one(checked(.Call(C_rules_conditions, model_handle(x))), "rule")
}

#' @rdname rules
#' @param n The most rules to show.
#' @export
print.reducta_rules <- function(x, n = 20, ...) {
  info <- attr(x, "info")
  cat(counted(length(x), "rule"), " (", info$method, ")\n", sep = "")
  print_ending(info)
  lines <- text_lines(if (length(x) > n) x[seq_len(n)] else x)
  writeLines(lines[startsWith(lines, "IF ")])
  print_rest(length(x) - n, "rule")
  writeLines(lines[startsWith(lines, "OTHERWISE ")])
  print_cuts(info)
  invisible(x)
}

#' @export
str.reducta_rules <- function(object, ...) utils::str(attr(object, "frame"), ...)
