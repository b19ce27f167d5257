#' Count optimal trees, and find Pareto fronts
#'
#' `count_trees()` counts the irreducible trees, or those that are optimal by each of the option `costs` in turn.
#' `tree_front()` finds the best trade-offs between the two costs in the option `axes`.
#'
#' @inheritParams describe_table
#' @param trees The numbers, from 1, of the counted trees to build.
#' @return `count_trees()` gives a list of the `count`, the least `costs` and the settings, with the `trees` that were
#'   asked for. `tree_front()` gives a list of `points`, which is a data frame of the two costs, and a tree for each in
#'   `trees`.
#' @examples
#' count_trees(am ~ cyl + vs + gear, mtcars, costs = c("depth", "nodes"))
#' front <- tree_front(Species ~ ., iris, axes = c("nodes", "errors"), max_depth = 2)
#' front
#' front$trees[[2]]
#' @export
count_trees <- function(formula, data = NULL, ..., trees = integer()) {
  with_table(formula, data, list(...), "count", function(table, options, source) {
    using(checked(.Call(C_find_family, table, options)), function(family) {
      info <- checked(.Call(C_family_info, family))
      if (!is.numeric(trees) || !isTRUE(all(trees == round(trees) & trees >= 1 & trees <= min(info$count, 2^53)))) {
        fail("argument", "`trees` must be whole numbers from 1 to ", count_text(min(info$count, 2^53)))
      }
      with_trees(info, spell(trees - 1), source, function(number) .Call(C_family_tree, family, number))
    })
  })
}

#' @rdname count_trees
#' @export
tree_front <- function(formula, data = NULL, ...) {
  with_table(formula, data, list(...), "front", function(table, options, source) {
    using(checked(.Call(C_find_front, table, options)), function(front) {
      info <- checked(.Call(C_front_info, front))
      found <- with_trees(info, seq_len(nrow(info$points)), source, function(point) .Call(C_front_tree, front, point))
      structure(found, class = c("reducta_front", class(found)))
    })
  })
}

with_trees <- function(info, keys, source, build) {
  training <- training_of(source)
  as_record(c(info, list(trees = lapply(keys, function(key) tree_value(checked(build(key)), training)))))
}
