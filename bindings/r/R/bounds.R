#' Parameters of a table, and the bounds between them
#'
#' Finds how long rules, trees and reducts must be, beside what the greedy algorithms give. The exact parameters are
#' hard to find, so give a large table a `time_limit`.
#'
#' @inheritParams describe_table
#' @return A list of the distinct rows `N`, the decisions `D`, the pairs `P`, the greatest length `L` of a row's
#'   shortest rule, the same for any tuple of values `M`, the least depth `h` of a tree, the length `R` of a shortest
#'   reduct, the greedy results and more. With `alpha` it also has their versions with `_alpha`. A figure that a limit
#'   cut short is `NA`, and the data frame `intervals` has what was proved. The data frame `inequalities` has each
#'   bound.
#' @examples
#' found <- bounds(am ~ cyl + vs + gear + carb, mtcars)
#' found$h
#' found$inequalities
#' @export
bounds <- function(formula, data = NULL, ...) {
  with_table(formula, data, list(...), "bounds", function(table, options, ...) {
    as_record(checked(.Call(C_find_bounds, table, options)))
  })
}

#' Prove that no decision tree is shallower
#'
#' `proof_tree()` finds answers to every run of `depth - 1` questions after which the decision is still open. By default
#' `depth` is the least depth of a tree. `verify_proof()` checks such a proof against the rows of a table.
#'
#' @inheritParams describe_table
#' @param proof A result of `proof_tree()`, or any list with its `depth` and `edges`.
#' @return `proof_tree()` gives a list of the `depth`, whether a proof `exists`, and a data frame of its `edges`: at a
#'   `node`, the question for an `attribute` gets a `value` and leads to the `next` node. The root is node 1.
#'   `verify_proof()` gives a list of whether the proof is `valid`, and its `fault` if not.
#' @examples
#' proof <- proof_tree(am ~ cyl + vs + gear + carb, mtcars)
#' verify_proof(am ~ cyl + vs + gear + carb, mtcars, proof)$valid
#' @export
proof_tree <- function(formula, data = NULL, ...) {
  with_table(formula, data, list(...), "proof", function(table, options, ...) {
    proof <- checked(.Call(C_find_proof, table, options))
    proof$edges <- count_from_one(proof$edges, c("node", "next"))
    as_record(proof)
  })
}

json_strings <- function(text) {
  quoted <- function(one) {
    codes <- utf8ToInt(one)
    plain <- codes >= 32L & !codes %in% utf8ToInt("\"\\")
    paste(c("\"", ifelse(plain, intToUtf8(codes, multiple = TRUE), sprintf("\\u%04x", codes)), "\""), collapse = "")
  }
  text <- utf8(as.character(text), "`proof`")
  known <- unique(text[!is.na(text)])
  c(vapply(known, quoted, ""), "null")[match(text, known, length(known) + 1L)]
}

#' @rdname proof_tree
#' @export
verify_proof <- function(formula, data = NULL, proof, ...) {
  if (!is.list(proof) || length(proof[["depth"]]) != 1L || !is.data.frame(proof[["edges"]])) {
    fail("argument", "`proof` must be a result of proof_tree()")
  }
  edges <- proof[["edges"]]
  edges <- sprintf(
    "{\"node\":%s,\"attribute\":%s,\"value\":%s,\"next\":%s}",
    spell(edges$node - 1L), json_strings(edges$attribute), json_strings(edges$value), spell(edges[["next"]] - 1L)
  )
  json <- charToRaw(paste0("{\"depth\":", spell(proof[["depth"]]), ",\"edges\":[", paste(edges, collapse = ","), "]}"))
  with_table(formula, data, list(...), "verify", function(table, options, ...) {
    as_record(checked(.Call(C_verify_proof, table, json, options)))
  })
}

#' The characteristic function and the canonical form
#'
#' The characteristic function of a table is true of the sets of attributes that are tests. With the option `row`, it is
#' true of those on which that row has a true rule. The canonical form is the plainest table with the same function, so
#' [check_attributes()] on it evaluates that.
#'
#' @inheritParams describe_table
#' @return `characteristic()` gives a list with two data frames of `attributes`: the `lower_units`, which are the
#'   minimal sets that the function is true of, and the `upper_zeros`, the maximal sets that it is false of.
#'   `canonical_form()` gives a data frame: a row of zeros with the decision 1, and each minimal clause with 2.
#' @examples
#' characteristic(am ~ cyl + vs + gear + carb, mtcars, row = 1)$lower_units
#' canonical_form(am ~ cyl + vs + gear + carb, mtcars)
#' @export
characteristic <- function(formula, data = NULL, ...) {
  with_table(formula, data, list(...), "characteristic", function(table, options, ...) {
    as_record(checked(.Call(C_find_characteristic, table, options)))
  })
}

#' @rdname characteristic
#' @export
canonical_form <- function(formula, data = NULL, ...) {
  with_table(formula, data, list(...), "characteristic", function(table, options, ...) {
    checked(.Call(C_canonical_frame, table, options))
  })
}

#' Solve a set cover
#'
#' Chooses subsets that hold all elements, or all but the share `alpha` of them: greedily, or with `method = "exact"` at
#' the least cost. `costs` is a vector with a number for each subset, or with the names of those that do not cost 1.
#'
#' @param subsets A list of vectors of elements. Or a matrix or data frame of 0 and 1, or of `FALSE` and `TRUE`, with a
#'   column for each subset and a row for each element.
#' @param ... Options, by name. See [reducta_options()].
#' @return A list of the names in the `cover`, its `size` and `cost`, a `lower_bound` on the cost of any cover, and how
#'   many of the `elements` are `covered`.
#' @examples
#' subsets <- list(wide = c(1, 2, 4, 5), top = 1:3, bottom = 4:6)
#' set_cover(subsets)$cover
#' set_cover(subsets, method = "exact", costs = c(top = 1.5))
#' @export
set_cover <- function(subsets, ...) {
  if (is.list(subsets) && !is.data.frame(subsets)) {
    if (is.null(names(subsets))) names(subsets) <- seq_along(subsets)
    subsets <- lapply(subsets, spell)
    elements <- unique(unlist(subsets, use.names = FALSE))
    subsets <- lapply(subsets, function(subset) elements %in% subset)
  }
  columns <- as_columns(subsets, "subsets")
  with_table(NULL, columns, list(..., unlabelled = TRUE), "cover", function(table, options, ...) {
    as_record(checked(.Call(C_set_cover, table, options)))
  })
}
