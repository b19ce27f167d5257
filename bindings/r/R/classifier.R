# A classifier is a list of its `rules` or its `tree`, whichever it has.

classifier_value <- function(handle, training) {
  info <- checked(.Call(C_model_info, handle))
  if (is.null(training)) training <- named_classes(info$classes$class)
  parts <- list(
    rules = if (info$body == "rules") checked(.Call(C_model_rules, handle)),
    tree = if (info$body == "tree") tree_value(checked(.Call(C_model_tree, handle)), training)
  )
  new_model(parts, "classifier", handle, info, training)
}

tell_identifiers <- function(names) {
  if (length(names) == 0L) return()
  text <- paste0("Left out as identifiers: ", set_text(names), ". To learn from them, set keep_identifiers = TRUE.\n")
  message(structure(simpleMessage(text), class = c("reducta_identifiers", "message", "condition")))
}

#' Fit and validate a classifier
#'
#' `reducta()` fits a model that takes raw rows. `validate_model()` measures it on rows that it has not seen, by
#' stratified `folds` or a `hold_out` share, and fits cuts and pruning anew inside each fold. Both take whole numbers
#' as ordered, unless the option `nominal` names them, and leave out the columns that name their rows, which they list
#' as `identifiers`. `reducta()` also names them in a message of class `reducta_identifiers`. [set.seed()] governs the
#' folds.
#'
#' @inheritParams describe_table
#' @param model The kind of classifier: `"weighted-rules"`, `"rules"`, `"pruned-rules"`, `"tree"`, `"optimal-tree"`,
#'   `"approximate-reducts"`, `"dynamic-reducts"`, `"hierarchy"`, `"lazy-tree"`, `"lazy-rule"`, `"neighbours"`,
#'   `"lazy-deterministic"`, `"lazy-inhibitory"` or `"lazy-reducts"`.
#' @return `reducta()` gives a list of `rules`, a data frame, and `tree`, as from [decision_tree()]; a part that the
#'   model lacks is `NULL`. `validate_model()` gives a list of `accuracy`, `balanced_accuracy`, `coverage` and the mean
#'   `size`, with the data frames `folds` and `confusion`.
#' @seealso [predict.reducta_classifier()], [save_model()]
#' @examples
#' model <- reducta(Species ~ ., iris)
#' model
#' checked <- validate_model(Species ~ ., iris, model = "tree", folds = 5)
#' checked$accuracy
#' xtabs(rows ~ actual + predicted, checked$confusion)
#' @export
reducta <- function(formula, data = NULL, model = "weighted-rules", ...) {
  with_table(formula, data, list(model = model, ...), "fit", function(table, options, source) {
    fitted <- classifier_value(checked(.Call(C_fit, table, options)), training_of(source))
    tell_identifiers(attr(fitted, "info")$identifiers)
    fitted
  })
}

#' @rdname reducta
#' @export
validate_model <- function(formula, data = NULL, model = "weighted-rules", ...) {
  with_table(formula, data, list(model = model, ...), "validate", function(table, options, ...) {
    as_record(checked(.Call(C_validate, table, options)))
  })
}

#' @rdname reducta
#' @param x A classifier.
#' @param n The most lines to show.
#' @export
print.reducta_classifier <- function(x, n = 60, ...) {
  lines <- text_lines(x)
  writeLines(utils::head(lines, n))
  print_rest(length(lines) - n, "line")
  invisible(x)
}

#' @rdname reducta
#' @export
plot.reducta_classifier <- function(x, ...) {
  if (is.null(x$tree)) fail("argument", "only a tree can be drawn, and this model is `", attr(x, "info")$model, "`")
  plot(x$tree, ...)
}

#' @export
as.data.frame.reducta_classifier <- function(x, ...) {
  if (is.null(x$rules) && is.null(x$tree)) fail("argument", "a lazy model has neither rules nor nodes")
  if (is.null(x$rules)) as.data.frame(x$tree) else x$rules
}

# The probabilities as a matrix, with a column for each level that `predict` gives.
probability_matrix <- function(answers, object) {
  labels <- attr(object, "info")$classes$class
  classes <- as_classes(factor(labels, labels), attr(object, "training"))
  names <- c(levels(classes), if (anyNA(classes)) NA)
  shares <- matrix(0, nrow(answers), length(names), dimnames = list(NULL, names))
  shares[, match(as.character(classes), names)] <- unlist(answers[2L + seq_along(classes)], use.names = FALSE)
  shares
}

#' Classify rows, with probabilities and reasons
#'
#' Columns match by name and values by label, and the model applies its own cuts.
#'
#' @param object A result of [reducta()].
#' @param newdata The rows to classify.
#' @param type `"class"` for a factor; `"prob"` for a matrix with a column for each class; `"reason"` for a list with
#'   the rules that fired for each row, or its path; or `"frame"` for a data frame of `prediction` and `fallback`, to
#'   which the options `probabilities` and `reasons` add.
#' @param ... Options, such as `threads`.
#' @return What `type` says. If any answer is a fallback, the attribute `fallback` holds the numbers of those rows.
#' @examples
#' model <- reducta(Species ~ ., iris[c(TRUE, FALSE), ])
#' predict(model, iris[c(2, 78), ])
#' predict(model, iris[c(2, 78), ], type = "prob")
#' predict(model, iris[78, ], type = "reason")
#' @export
predict.reducta_classifier <- function(object, newdata, type = c("class", "prob", "reason", "frame"), ...) {
  type <- match.arg(type)
  if (missing(newdata)) fail("argument", "`newdata` is needed, since a model does not keep its training data")
  handle <- model_handle(object)
  training <- attr(object, "training")
  details <- switch(type, prob = list(probabilities = TRUE), reason = list(reasons = TRUE))
  classify <- function(table, options) checked(.Call(C_model_predict, handle, table, options))
  arguments <- c(list(...), details)
  answers <- with_new_rows(training$recipe, newdata, arguments, classify, "model-predict", attr(object, "used"))
  answers$prediction <- as_classes(answers$prediction, training)
  if (type == "frame") return(answers)
  value <- switch(type, class = answers$prediction, prob = probability_matrix(answers, object), answers$reason)
  with_fallbacks(value, answers)
}
