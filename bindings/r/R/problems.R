#' Classical problems
#'
#' `problem()` stands for the decision table of a problem. `problem_tree()` builds a tree for one, and for sorting it
#' finds an optimal tree without making the table. `problem_facts()` tells what is known about one, such as the class of
#' a circuit's basis or of a language, or the depth of a program.
#'
#' The problems are `circuit:FILE`, `words:EXPRESSION`, `source:FILE`, `program:FILE`, `linear:EXPRESSIONS`,
#' `post-office:POINTS`, `salesman:N`, `knapsack:N`, `stones:N`, `partition:N`, `assignment:N`, `sorting:N` and
#' `monotone:N`. Text with a line break may stand in place of a file.
#'
#' @param name A problem, such as `"sorting:5"`, `"circuit:adder.bench"` or `"words:0*1*"`.
#' @param ... The options in `reducta_options("problem")`, such as `faults` or `word_length`. `problem_tree()` also
#'   takes those of [decision_tree()], and `problem_facts()` takes `witnesses`.
#' @return `problem()` gives an object to pass in place of the formula and data, `problem_tree()` a tree, and
#'   `problem_facts()` a list.
#' @examples
#' gate <- problem("circuit:INPUT(a, b)\nOUTPUT(g)\ng = AND(a, b)", faults = "all")
#' reducts(gate, method = "shortest")
#' summary(problem_tree("sorting:5", method = "optimal"))$cost
#' problem_facts("words:0*1*", word_length = 7)
#' @export
problem <- function(name, ...) {
  name <- one_label(name, "name")
  own <- named_arguments(list(...))
  make <- function(options) {
    for (option in names(own)) checked(.Call(C_set_option, options, option, option_items(option, own[[option]])))
    checked(.Call(C_problem_table, name, options))
  }
  new_source(make, paste("problem", name))
}

#' @rdname problem
#' @export
problem_tree <- function(name, ...) {
  tree_value(checked(.Call(C_problem_tree, one_label(name, "name"), make_options(list(...), "tree"))), NULL)
}

#' @rdname problem
#' @export
problem_facts <- function(name, ...) {
  as_record(checked(.Call(C_problem_facts, one_label(name, "name"), make_options(list(...), "facts"))))
}

#' Tell AND gates from OR gates
#'
#' Finds the gates of an iteration-free device whose wiring is known, with one query for each.
#'
#' @param circuit A `.bench` file, or its text, with the device's wiring. Its own AND and OR gates only hold the places.
#' @param device A function that gets a logical value for each input, in order, and returns the output.
#' @param ... The options of every function, such as `time_limit`.
#' @return A data frame of `gate`, `function`, `pattern` and `output`, in the order of the queries.
#' @examples
#' wiring <- "INPUT(a, b, c)\nOUTPUT(f)\ng = AND(a, b)\nf = AND(g, c)"
#' recognise_gates(wiring, function(x) (x[1] || x[2]) && x[3])
#' @export
recognise_gates <- function(circuit, device, ...) {
  if (!is.function(device)) fail("argument", "`device` must be a function")
  ask <- function(inputs) {
    output <- device(inputs)
    if (length(output) != 1L || !output %in% c(0L, 1L)) fail("argument", "`device` must return TRUE or FALSE")
    output == 1L
  }
  checked(.Call(C_recognise_gates, one_label(circuit, "circuit"), make_options(list(...), "recognise"), ask))
}

#' A table as an information system
#'
#' How hard the problems are that can be posed with a table's attributes. The decision plays no part.
#'
#' @inheritParams describe_table
#' @return A list of the independence dimension `I`, the size `ir` of a largest irredundant set and `un` of a largest
#'   uncancellable system, a set for each, and a data frame of the local and global `shannon` functions.
#' @examples
#' information_system(am ~ cyl + vs + gear, mtcars)
#' @export
information_system <- function(formula, data = NULL, ...) {
  with_table(formula, data, list(...), "system", function(table, options, ...) {
    as_record(checked(.Call(C_find_system, table, options)))
  })
}
