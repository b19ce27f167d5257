# Row lists become the items of the option `subtables`.
with_subtables <- function(arguments, subtables) {
  if (is.null(subtables)) return(arguments)
  are_rows <- function(rows) is.numeric(rows) && !anyNA(rows)
  if (!is.list(subtables) || !all(vapply(subtables, are_rows, NA))) {
    fail("option", "`subtables` must be a list of vectors of row numbers")
  }
  c(arguments, list(subtables = vapply(subtables, function(rows) paste(spell(rows), collapse = " "), "")))
}

dynamic_value <- function(info) {
  info[["subtables"]] <- count_from_one(info[["subtables"]], "subtable")
  reducts <- lapply(info[intersect(c("reducts", "generalized_reducts"), names(info))], `[[`, "attributes")
  new_result(c(info[c("core", "generalized_core")], reducts), "reducta_dynamic", info)
}

#' Find dynamic reducts and cores
#'
#' `dynamic_reducts()` finds the reducts and the core that stay when the rows are sampled: those that a share `lambda`
#' of the subtables have. With `cores_only = TRUE` it searches for no reduct, and so works on any table.
#' `dynamic_rules()` gives the rules of the stable reducts. `reducta_options("dynamic")` lists the options, such as
#' `samples`, `sizes` and `stratified`. Unless `seed` is given, [set.seed()] governs the samples.
#'
#' @inheritParams describe_table
#' @param subtables In place of samples, a list with the row numbers of each subtable.
#' @return `dynamic_reducts()` gives a list of `core` and `generalized_core`, which are names, and of `reducts` and
#'   `generalized_reducts`, which are lists of names. The generalized ones need not hold of the whole table. Its
#'   [summary][summary.reducta_result] has the `stabilities` of reducts and of `attributes`, and the `verdict` on the
#'   subtables. `dynamic_rules()` gives [rules].
#' @examples
#' set.seed(1)
#' found <- dynamic_reducts(am ~ cyl + vs + gear + carb + hp, mtcars, samples = 50, lambda = 0.8)
#' found
#' summary(found)$stabilities
#' dynamic_rules(am ~ cyl + vs + gear + carb, mtcars, lambda = 0.6, seed = 1)
#' @export
dynamic_reducts <- function(formula, data = NULL, ..., subtables = NULL) {
  with_table(formula, data, with_subtables(list(...), subtables), "dynamic", function(table, options, ...) {
    dynamic_value(checked(.Call(C_find_dynamic, table, options)))
  })
}

#' @rdname dynamic_reducts
#' @export
dynamic_rules <- function(formula, data = NULL, ..., subtables = NULL) {
  with_table(formula, data, with_subtables(list(...), subtables), "dynamic-rules", function(table, options, source) {
    rules_value(checked(.Call(C_find_dynamic_rules, table, options)), training_of(source))
  })
}

#' @rdname dynamic_reducts
#' @param x A result of `dynamic_reducts()`.
#' @param n The most reducts to show.
#' @export
print.reducta_dynamic <- function(x, n = 10, ...) {
  info <- attr(x, "info")
  cat(counted(info$samples, "subtable"), sprintf("(lambda %g, %s): %s\n", info$lambda, info$notion, info$verdict))
  print_ending(info)
  cat("Dynamic core: ", set_text(x$core), "\nGeneralized dynamic core: ", set_text(x$generalized_core), "\n", sep = "")
  if (!is.null(x[["reducts"]])) {
    cat(counted(length(x$reducts), "dynamic reduct"), ", ", length(x$generalized_reducts), " generalized\n", sep = "")
    shown <- utils::head(info$reducts, n)
    writeLines(sprintf("%.3f %s", shown$stability, vapply(shown$attributes, set_text, "")))
    print_rest(length(x$reducts) - n, "reduct")
  }
  print_cuts(info)
  invisible(x)
}
