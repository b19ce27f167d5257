# A tree is a list of three data frames: its nodes, its branches and its class counts.

node_columns <- c("node", "from", "to")

tree_value <- function(handle, training) {
  parts <- list(
    nodes = checked(.Call(C_tree_nodes, handle)),
    branches = checked(.Call(C_tree_branches, handle)),
    counts = checked(.Call(C_tree_counts, handle))
  )
  if (is.null(training)) training <- named_classes(parts$counts$decision)
  new_model(lapply(parts, count_from_one, node_columns), "tree", handle, checked(.Call(C_tree_info, handle)), training)
}

#' Build a decision tree
#'
#' Builds a greedy tree, or with `method = "optimal"` one of least `cost`: `"depth"`, `"nodes"`, `"leaves"`,
#' `"working-nodes"`, `"path-length"`, or `"errors"` within `max_depth`.
#'
#' @inheritParams describe_table
#' @return A list of the data frames `nodes`, `branches` and `counts`. The root is node 1, and branches may share a
#'   node. `as.data.frame()` gives the nodes, and `x[i, j]` indexes them. The [summary][summary.reducta_result] has the
#'   `cost`.
#' @seealso [predict.reducta_model()], [tree_query()], [tree_rules()]
#' @examples
#' tree <- decision_tree(Species ~ ., iris, max_depth = 2)
#' tree
#' summary(tree)$leaves
#' tree[tree$nodes$query == "leaf", c("decision", "rows", "errors")]
#' @export
decision_tree <- function(formula, data = NULL, ...) {
  with_table(formula, data, list(...), "tree", function(table, options, source) {
    tree_value(checked(.Call(C_build_tree, table, options)), training_of(source))
  })
}

#' @rdname decision_tree
#' @param x A tree.
#' @param n The most lines to show.
#' @export
print.reducta_tree <- function(x, n = 60, ...) {
  lines <- text_lines(x)
  writeLines(utils::head(lines, n))
  print_rest(length(lines) - n, "line")
  if (length(lines) > n || !any(grepl("PARTIAL", lines, fixed = TRUE))) print_ending(attr(x, "info"))
  invisible(x)
}

#' @export
as.data.frame.reducta_tree <- function(x, ...) x$nodes

#' @export
`[.reducta_tree` <- function(x, i, j, ...) {
  if (nargs() == 2L && !missing(i) && is.character(i)) .subset(x, i) else x$nodes[i, j, ...]
}

node_number <- function(tree, node) {
  count <- nrow(tree$nodes)
  if (!is.numeric(node) || length(node) != 1L || !node %in% seq_len(count)) {
    fail("argument", "`node` must be a number from 1 to ", count)
  }
  node
}

one_label <- function(value, argument) {
  if (!is.atomic(value) || length(value) != 1L) fail("argument", "`", argument, "` must be one value")
  utf8(spell(value), paste0("`", argument, "`"))
}

#' Walk a tree, one query at a time
#'
#' Start at node 1. While `tree_query()` is not a leaf, go on with `tree_answer()` if it asks an attribute, and with
#' `tree_confirm()` or `tree_counterexample()` if it puts a hypothesis.
#'
#' @param tree A result of [decision_tree()].
#' @param node The number of a node.
#' @param value The attribute's value, or `NA`. One that has no branch is an error.
#' @param attribute The attribute on which the hypothesis is wrong.
#' @return `tree_query()` gives a list of `node`, `query`, `attribute`, `decision`, `hypothesis` and `branches`. The
#'   others give the number of the next node.
#' @examples
#' tree <- decision_tree(Species ~ ., iris)
#' asked <- tree_query(tree)
#' while (asked$query != "leaf") {
#'   asked <- tree_query(tree, tree_answer(tree, asked$node, iris[77, asked$attribute]))
#' }
#' asked$decision
#' @export
tree_query <- function(tree, node = 1) {
  handle <- model_handle(tree, "tree")
  asked <- count_from_one(checked(.Call(C_tree_query, handle, node_number(tree, node))), node_columns)
  asked$branches <- count_from_one(asked$branches, node_columns)
  as_record(asked)
}

#' @rdname tree_query
#' @export
tree_answer <- function(tree, node, value) {
  checked(.Call(C_tree_answer, model_handle(tree, "tree"), node_number(tree, node), one_label(value, "value")))
}

#' @rdname tree_query
#' @export
tree_confirm <- function(tree, node) checked(.Call(C_tree_confirm, model_handle(tree, "tree"), node_number(tree, node)))

#' @rdname tree_query
#' @export
tree_counterexample <- function(tree, node, attribute, value) {
  handle <- model_handle(tree, "tree")
  attribute <- one_label(attribute, "attribute")
  checked(.Call(C_tree_counterexample, handle, node_number(tree, node), attribute, one_label(value, "value")))
}
