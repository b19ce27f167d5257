#' Reducts, cores, decision rules and decision trees
#'
#' [core()], [reducts()], [rules()] and [decision_tree()] take a formula, a data frame and [options][reducta_options].
#' [reducta()] fits a classifier. Their results are plain R data, which survive `saveRDS()` and `parallel::mclapply()`.
#'
#' @section Columns:
#' * Factors, strings, logicals and whole numbers (`integer64` too) are symbols. An ordered factor also takes
#'   thresholds, as does a column that the option `ordered` names.
#' * Numbers with fractions take thresholds, or are cut into intervals. See [cuts()].
#' * Dates are numbers of days, and times and durations numbers of seconds. They take thresholds.
#' * A matrix or data frame is one attribute for each of its columns.
#' * A list is a set of decisions in each row, any of which is right.
#' * `NA`, and a level that is `NA`, is a value of its own unless the option `missing` says otherwise.
#'
#' @section Conditions:
#' An error has the class `reducta_error`, and one of `reducta_error_argument`, `_option`, `_data`, `_io`,
#' `_too_large`, `_memory`, `_stopped` and `_internal`. A partial result comes with a warning of class
#' `reducta_partial`. An interrupt stops a search and is R's usual `interrupt`.
#'
#' @aliases reducta-package NULL
#' @useDynLib reducta, .registration = TRUE, .fixes = "C_"
#' @importFrom stats predict
#' @importFrom utils str
"_PACKAGE"
