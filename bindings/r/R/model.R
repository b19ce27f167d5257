# What rules, trees and classifiers share. A model is plain data with the bytes that the library saved it as, so it
# survives saveRDS and forking. The newest of each kind holds its handle instead, until its bytes are read: see
# src/saved.c. After that the handle is loaded from them on demand, and the last one of each kind is kept.

# The routines of a kind of model.
model_routines <- function(kind) {
  switch(kind,
    rules = list(
      load = C_rules_load, render = C_rules_render, predict = C_rules_predict, used = C_rules_used_attributes
    ),
    tree = list(load = C_tree_load, render = C_tree_render, predict = C_tree_predict, used = C_tree_used_attributes),
    classifier = list(
      load = C_model_load, render = C_model_render, predict = C_model_predict, used = C_model_used_attributes
    )
  )
}

model_call <- function(kind, routine, ...) checked(do.call(.Call, list(model_routines(kind)[[routine]], ...)))

# A loaded model has no data, so its classes are those that it names.
named_classes <- function(classes) list(classes = unique(classes[!is.na(classes)]))

# What a model remembers of its data: how to get its columns, and the classes that it predicts among.
training_of <- function(source) {
  outcome <- source$outcome
  classes <- if (is.factor(outcome)) {
    levels(outcome)[!is.na(levels(outcome))]
  } else if (is.atomic(outcome) && !inherits(outcome, "integer64")) {
    sort(unique(as.vector(unclass(outcome))))
  }
  list(recipe = source$recipe, classes = classes, ordered = is.ordered(outcome))
}

new_model <- function(x, kind, handle, info, training, ...) {
  deferred <- .Call(C_defer_saving, handle, cache$newest[[kind]])
  cache$newest[kind] <- deferred[2L]
  classes <- c(paste0("reducta_", kind), "reducta_model")
  used <- model_call(kind, "used", handle)$attribute
  new_result(x, classes, info, kind = kind, saved = deferred[[1L]], training = training, used = used, ...)
}

model_handle <- function(model, kind = attr(model, "kind")) {
  saved <- attr(model, "saved")
  if (!is.raw(saved) || !identical(kind, attr(model, "kind"))) {
    makers <- c(rules = "rules()", tree = "decision_tree()", classifier = "reducta()")
    fail("argument", "expected a result of ", paste(if (is.null(kind)) makers else makers[kind], collapse = " or "))
  }
  handle <- .Call(C_unsaved_handle, saved)
  if (!is.null(handle)) return(handle)
  if (!identical(cache[[kind]]$saved, saved)) {
    cache[[kind]] <- list(saved = saved, handle = model_call(kind, "load", saved))
  }
  cache[[kind]]$handle
}

# The columns of `data` that a model may use. The library names any that it needs and does not find.
model_columns <- function(recipe, data) {
  if (is.null(recipe)) return(flatten(Filter(Negate(is.null), data)))
  computable <- function(term) {
    needed <- setdiff(all.vars(term), names(data))
    length(needed) < length(all.vars(term)) && all(vapply(needed, exists, NA, envir = recipe$environment))
  }
  recipe$computed <- Filter(computable, recipe$computed)
  recipe$names <- intersect(recipe$names, c(names(data), names(recipe$computed)))
  flatten(follow_recipe(recipe, data))
}

# The `used` columns. If one is absent it is all, among which the library finds another spelling, or suggests one.
narrowed <- function(columns, used) {
  kept <- columns[names(columns) %in% used]
  if (length(used) > 0L && all(used %in% names(kept))) kept else columns
}

# Gives `use` the rows to classify as a table, and the options of the call.
with_new_rows <- function(recipe, newdata, arguments, use, call = "predict", used = NULL) {
  data <- as_columns(newdata, "newdata")
  columns <- model_columns(recipe, data)
  if (is.null(arguments[["ignore"]])) columns <- narrowed(columns, used)
  # A model without conditions needs no column, but the rows must still be counted.
  if (length(columns) == 0L) columns <- list(" " = logical(NROW(if (is.null(dim(newdata))) data[[1L]] else newdata)))
  options <- make_options(c(arguments, unlabelled = TRUE), call)
  using(make_table(columns, checked(.Call(C_options_extract, options, "table"))), function(table) use(table, options))
}

# A factor of labels as one with the classes of the training data, and then any other answers, such as sets of classes.
as_classes <- function(labels, training) {
  used <- tabulate(labels, nlevels(labels)) > 0L
  answers <- levels(labels)[used]
  classes <- training$classes
  known <- match(if (is.numeric(classes)) suppressWarnings(as.numeric(answers)) else answers, classes)
  levels <- c(make.unique(as.character(classes)), sort(answers[is.na(known)], method = "radix"))
  known[is.na(known)] <- match(answers[is.na(known)], levels)
  class <- c(if (isTRUE(training$ordered)) "ordered", "factor")
  codes <- replace(integer(length(used)), used, known)[labels]
  attributes(codes) <- list(levels = levels, class = class)
  codes
}

#' Classify rows with rules or a tree
#'
#' Columns match by name and values by label, so neither the order of columns nor that of levels matters. A model that
#' cut numbers into intervals applies its cuts. A row that no rule matches, or that finds no branch, gets a fallback
#' answer.
#'
#' @param object Rules or a tree.
#' @param newdata The rows to classify.
#' @param type `"class"` for a factor, or `"frame"` for a data frame of `prediction` and `fallback`.
#' @param ... Options, such as `threads`.
#' @return A factor with the levels of the training decision. If any answer is a fallback, the attribute `fallback`
#'   holds the numbers of those rows.
#' @examples
#' odd <- seq(1, 150, by = 2)
#' tree <- decision_tree(Species ~ ., iris[odd, ])
#' table(predict(tree, iris[-odd, ]), iris$Species[-odd])
#' @export
predict.reducta_model <- function(object, newdata, type = c("class", "frame"), ...) {
  type <- match.arg(type)
  if (missing(newdata)) fail("argument", "`newdata` is needed, since a model does not keep its training data")
  handle <- model_handle(object)
  training <- attr(object, "training")
  classify <- function(table, options) model_call(attr(object, "kind"), "predict", handle, table, options)
  answers <- with_new_rows(training$recipe, newdata, list(...), classify, used = attr(object, "used"))
  answers$prediction <- as_classes(answers$prediction, training)
  if (type == "frame") return(answers)
  with_fallbacks(answers$prediction, answers)
}

with_fallbacks <- function(x, answers) structure(x, fallback = if (any(answers$fallback)) which(answers$fallback))

#' Write and read rules, trees and classifiers
#'
#' `saveRDS()` keeps a model for R. These functions exchange it with other programs: `as_text()` renders it, and
#' `save_model()` writes the file that the library loads in every language.
#'
#' @param model Rules, a tree or a result of [reducta()].
#' @param format `"text"`, `"json"` or `"csv"`; for a tree also `"svg"` or `"dot"`.
#' @param file The path of a file.
#' @return `as_text()` gives one string, `save_model()` the path, and the others the model.
#' @examples
#' tree <- decision_tree(Species ~ ., iris, max_depth = 2)
#' cat(as_text(tree, "csv"))
#' file <- save_model(tree, tempfile())
#' load_tree(file)
#' @export
as_text <- function(model, format = "text") {
  handle <- model_handle(model)
  text <- rawToChar(model_call(attr(model, "kind"), "render", handle, format))
  Encoding(text) <- "UTF-8"
  text
}

#' @rdname as_text
#' @export
save_model <- function(model, file) {
  handle <- model_handle(model)
  if (inherits(model, "reducta_classifier")) {
    checked(.Call(C_model_write, handle, utf8(path.expand(file), "`file`")))
  } else {
    writeBin(attr(model, "saved"), file)
  }
  invisible(file)
}

load_handle <- function(kind, file) {
  if (!utils::file_test("-f", file)) fail("io", "there is no file `", file, "`")
  model_call(kind, "load", readBin(file, "raw", file.size(file)))
}

#' @rdname as_text
#' @export
load_rules <- function(file) rules_value(load_handle("rules", file), NULL)

#' @rdname as_text
#' @export
load_tree <- function(file) tree_value(load_handle("tree", file), NULL)

#' @rdname as_text
#' @export
load_model <- function(file) classifier_value(load_handle("classifier", file), NULL)

text_lines <- function(model) strsplit(as_text(model), "\n", fixed = TRUE)[[1L]]
