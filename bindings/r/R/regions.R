# Regions are a list of their figures, with the data that they came from. Their large tables, and the handle that
# classifies, are made from that on demand, which takes one pass over the data.

regions_handle <- function(call, table, options) {
  checked(if (call == "regions") .Call(C_find_regions, table, options) else .Call(C_build_hierarchy, table, options))
}

layer_items <- function(layers) {
  joined <- function(names) paste(gsub("([+\\\\])", "\\\\\\1", names), collapse = "+")
  vapply(as.list(layers), joined, "", USE.NAMES = FALSE)
}

new_regions <- function(formula, data, arguments, call) {
  with_table(formula, data, arguments, call, function(table, options, source) {
    info <- using(regions_handle(call, table, options), function(handle) checked(.Call(C_regions_info, handle)))
    # What is made again must be the same, so no limit holds, and a hierarchy keeps the layers that it chose.
    dropped <- c("time-limit", "memory-limit", "progress", "significance")
    if (call == "hierarchy") {
      info$layers <- count_from_one(info$layers, "layer")
      source$arguments[["layers"]] <- layer_items(Filter(length, info$layers$attributes))
      dropped <- c(dropped, "attributes", "max-attributes")
    }
    source$arguments <- source$arguments[setdiff(names(source$arguments), dropped)]
    new_result(info, c("reducta_regions", "reducta_record"), info, source = source, call = call)
  })
}

with_regions <- function(x, use) {
  if (!inherits(x, "reducta_regions")) fail("argument", "expected a result of regions() or hierarchy()")
  source <- attr(x, "source")
  with_table(source, NULL, source$arguments, attr(x, "call"), function(table, options, ...) {
    using(regions_handle(attr(x, "call"), table, options), use)
  })
}

layer_number <- function(x, layer) {
  count <- max(1L, NROW(x[["layers"]]))
  if (length(layer) != 1L || !layer %in% seq_len(count)) fail("argument", "`layer` must be from 1 to ", count)
  layer
}

#' Probabilistic rough sets
#'
#' `regions()` finds the elementary sets of some `attributes`, and how far they determine the decision. With a `target`
#' class, each set is positive, negative or in the boundary, by the limits `lower` and `upper` or with
#' `bayesian = TRUE`. `hierarchy()` divides the boundary again and again, by other attributes. The option `weights`
#' names a column of the formula that holds each row's weight or probability.
#'
#' @inheritParams describe_table
#' @param layers A list with the names of each layer's attributes. By default they are chosen greedily.
#' @return A list of `gamma`, `accuracy`, `gamma_lu`, `expected_gain`, `lambda`, the probability of each region, and
#'   the data frames `classes`, `significance` (if that option is set) and `layers` (of a hierarchy). It keeps the data.
#'
#'   The others give data frames: `elementary_sets()` the probabilistic decision table, `atoms()` the classification
#'   table, and `members()` the `region` of each row. `predict()` gives a factor of `positive`, `negative` and
#'   `undecided`, or a data frame that also has the `layer`, `set` and `target_probability` behind each answer.
#' @examples
#' found <- regions(am ~ cyl + gear, mtcars, target = 1, lower = 0.2, upper = 0.8)
#' found$gamma_lu
#' elementary_sets(found)
#' which(members(found)$region == "boundary")
#'
#' layered <- hierarchy(am ~ ., mtcars, target = 1, layers = list("gear", c("cyl", "carb")))
#' layered$layers
#' table(predict(layered, mtcars), mtcars$am)
#' @export
regions <- function(formula, data = NULL, ...) new_regions(if (!missing(formula)) formula, data, list(...), "regions")

#' @rdname regions
#' @export
hierarchy <- function(formula, data = NULL, ..., layers = NULL) {
  arguments <- list(..., layers = if (!is.null(layers)) layer_items(layers))
  new_regions(if (!missing(formula)) formula, data, arguments, "hierarchy")
}

#' @rdname regions
#' @param x,object A result of `regions()` or `hierarchy()`.
#' @param layer The number of a layer, from 1.
#' @export
elementary_sets <- function(x, layer = 1) {
  with_regions(x, function(handle) checked(.Call(C_regions_sets, handle, layer_number(x, layer))))
}

#' @rdname regions
#' @export
atoms <- function(x, layer = 1) {
  found <- with_regions(x, function(handle) checked(.Call(C_regions_atoms, handle, layer_number(x, layer))))
  count_from_one(found, "set")
}

#' @rdname regions
#' @export
members <- function(x) {
  with_regions(x, function(handle) count_from_one(checked(.Call(C_regions_members, handle)), c("layer", "set")))
}

#' @rdname regions
#' @param newdata The rows to classify.
#' @param type `"class"` for a factor, or `"frame"` for a data frame.
#' @export
predict.reducta_regions <- function(object, newdata, type = c("class", "frame"), ...) {
  type <- match.arg(type)
  answers <- with_new_rows(attr(object, "source")$recipe, newdata, list(...), function(table, options) {
    with_regions(object, function(handle) checked(.Call(C_regions_predict, handle, table, options)))
  })
  answers$prediction <- factor(answers$prediction, c("positive", "negative", "undecided"))
  if (type == "frame") count_from_one(answers, c("layer", "set")) else answers$prediction
}
