# Data frames as the library's tables.

is_time <- function(x) inherits(x, c("Date", "POSIXt", "difftime"))

time_numbers <- function(x) if (inherits(x, "difftime")) as.double(x, units = "secs") else as.double(x)

# Any table as a plain named list, so that no class's own way of indexing comes into play.
as_columns <- function(data, argument = "data") {
  if (is.matrix(data)) data <- as.data.frame(data, stringsAsFactors = FALSE)
  if (!is.list(data) || (length(data) > 0L && is.null(names(data)))) {
    fail("argument", "`", argument, "` must be a data frame, a matrix or a named list of columns")
  }
  names <- utf8(as.character(names(data)), "the column names")
  unnamed <- is.na(names) | !nzchar(names)
  if (any(unnamed)) names[unnamed] <- paste0("V", which(unnamed))
  columns <- .subset(data, seq_along(names))
  names(columns) <- names
  columns
}

# The positions of the columns that pass a test, which no factor or bare vector does.
odd_columns <- function(columns, test) {
  odd <- .Call(C_odd_columns, columns)
  odd[vapply(columns[odd], test, NA)]
}

# A column that is a matrix or a data frame becomes one column for each of its own.
flatten <- function(columns) {
  nested <- odd_columns(columns, function(column) length(dim(column)) == 2L)
  if (length(nested) == 0L) return(columns)
  parts <- lapply(seq_along(columns), function(i) columns[i])
  parts[nested] <- lapply(nested, function(i) {
    inner <- flatten(as_columns(columns[[i]]))
    suffixes <- if (length(inner) == 1L) "" else paste0(".", names(inner), recycle0 = TRUE)
    stats::setNames(inner, paste0(names(columns)[i], suffixes, recycle0 = TRUE))
  })
  unlist(parts, recursive = FALSE)
}

add_sets <- function(builder, name, sets) {
  where <- paste0("column `", name, "`")
  if (!all(vapply(sets, function(set) is.null(set) || is.atomic(set), NA))) {
    fail("data", where, " is a list, so each of its cells must be a vector of decisions")
  }
  sets <- lapply(sets, function(set) spell(set[!is.na(set)]))
  checked(.Call(C_add_sets, builder, name, cumsum(lengths(sets)), utf8(as.character(unlist(sets)), where)))
}

add_column <- function(builder, name, cells) {
  if (is_time(cells)) cells <- time_numbers(cells)
  if (is.list(cells)) return(add_sets(builder, name, cells))
  if (is.null(cells) || !is.atomic(cells)) fail("data", "column `", name, "` is not a vector")
  if (is.complex(cells) || is.raw(cells)) cells <- as.character(cells)
  if (is.character(cells)) cells <- .Call(C_code_strings, cells)
  if (is.factor(cells)) {
    levels <- utf8(as.character(levels(cells)), paste0("column `", name, "`"))
    # Setting the levels would copy the cells.
    if (!identical(levels, levels(cells))) attr(cells, "levels") <- levels
  }
  checked(.Call(C_add_column, builder, name, cells))
}

make_table <- function(columns, options) {
  using(.Call(C_new_builder), function(builder) {
    native_is_utf8 <- l10n_info()[["UTF-8"]]
    at <- 0L
    while ((at <- .Call(C_add_plain_columns, builder, columns, at + 1L, native_is_utf8)) <= length(columns)) {
      add_column(builder, names(columns)[at], columns[[at]])
    }
    checked(.Call(C_builder_finish, builder, options))
  })
}

# Times take thresholds, unless the arguments say how to treat them.
order_times <- function(arguments, columns) {
  times <- names(columns)[odd_columns(columns, is_time)]
  cut <- sub("=[^=]*$", "", spell_cuts(arguments[["cuts"]]))
  times <- setdiff(times, c(arguments[["nominal"]], arguments[["ignore"]], cut))
  if (length(times) > 0L && is.null(arguments[["discretize"]])) {
    arguments[["ordered"]] <- union(arguments[["ordered"]], times)
  }
  arguments
}

# A source is what a table can be made from: `make` takes the table's options and gives its handle.
new_source <- function(make, label, ...) structure(list(make = make, label = label, ...), class = "reducta_source")

# Makes a table of columns. The function holds nothing else, since it may be sent to another process.
table_maker <- function(columns) {
  force(columns)
  function(options) make_table(columns, options)
}

# setdiff() for many names and a few, which does not look for repeats among the many.
without <- function(names, few) if (length(few) == 0L) names else names[is.na(match(names, few))]

data_source <- function(formula, data, arguments) {
  data <- as_columns(data)
  if (is.null(formula)) {
    recipe <- list(names = without(names(data), setdiff(arguments[["ignore"]], arguments[["decision"]])))
    columns <- flatten(data)
  } else {
    if (!is.null(arguments[["decision"]])) fail("option", "the formula names the decision, so leave `decision` out")
    recipe <- read_formula(formula, names(data))
    columns <- follow_recipe(recipe, data)
    if (NCOL(columns[[length(columns)]]) != 1L) fail("data", "the decision must be one column")
    columns <- flatten(columns)
  }
  last <- utils::tail(without(names(columns), arguments[["ignore"]]), 1L)
  decision <- utils::head(c(arguments[["decision"]], last), 1L)
  recipe$names <- without(recipe$names, decision)
  outcome <- NULL
  if (any(names(columns) == decision, na.rm = TRUE)) {
    if (is_time(columns[[decision]])) columns[[decision]] <- as.character(columns[[decision]])
    if (is.null(arguments[["decision-separator"]])) outcome <- columns[[decision]]
  }
  make <- table_maker(columns)
  new_source(make, "data", recipe = recipe, outcome = outcome, arguments = order_times(arguments, columns))
}

as_source <- function(formula, data, arguments) {
  if (inherits(formula, "formula")) return(data_source(formula, data, arguments))
  if (inherits(data, "formula")) return(data_source(data, formula, arguments))
  if (!is.null(formula) && !is.null(data)) fail("argument", "`formula` must be a formula, such as type ~ .")
  if (!is.null(formula)) data <- formula
  if (!inherits(data, "reducta_source")) return(data_source(NULL, data, arguments))
  if (isTRUE(data$as_is)) {
    options <- reducta_options("table")
    stray <- intersect(chartr("-", "_", names(arguments)), options$name[lengths(options$calls) > 0L])
    if (length(stray) > 0L) fail("option", "`", stray[1L], "` does not apply to a ", data$label)
  }
  data$arguments <- arguments
  data
}

# Runs `use(table, options, source)`. The arguments that belong to the table make it, and the rest are the options.
with_table <- function(formula, data, arguments, call, use) {
  source <- as_source(if (!missing(formula)) formula, data, named_arguments(arguments))
  options <- make_options(source$arguments, call)
  using(source$make(checked(.Call(C_options_extract, options, "table"))), function(table) use(table, options, source))
}

#' @export
print.reducta_source <- function(x, ...) {
  cat("<", x$label, ">\n", sep = "")
  invisible(x)
}

#' Describe a decision table
#'
#' `describe_table()` shows how the library sees the data, and `cuts()` where it cuts numbers into intervals.
#'
#' @param formula The decision and the attributes, as in `type ~ .`, `type ~ . - name` or `type ~ legs + log(mass)`.
#'   The data may come first instead; with no formula, the decision is the last column or the option `decision`.
#' @param data A data frame, a matrix or a named list. See [reducta-package] for the types of column.
#' @param ... Options, by name. See [reducta_options()].
#' @return `describe_table()` gives a list of `rows`, `attributes`, `consistent`, `gamma` and more, with data frames of
#'   the `columns` and `classes`. `cuts()` gives a data frame of `attribute` and `cut`, which is `NA` for a column that
#'   stays in one piece. That data frame, or a named list of numbers, can be given as the option `cuts`.
#' @examples
#' describe_table(Species ~ ., iris)
#' cuts(Species ~ ., iris, discretize = "frequency", bins = 3)
#' core(Species ~ ., iris, cuts = list(Petal.Length = c(2.45, 4.75)))
#' @export
describe_table <- function(formula, data = NULL, ...) {
  with_table(formula, data, list(...), "describe", function(table, options, ...) {
    as_record(checked(.Call(C_describe, table, options)))
  })
}

#' @rdname describe_table
#' @export
cuts <- function(formula, data = NULL, ...) {
  stray <- setdiff(chartr("-", "_", names(named_arguments(list(...)))), c(reducta_options("table")$name, "progress"))
  if (length(stray) > 0L) fail("option", "`", stray[1L], "` is not among reducta_options(\"table\")")
  with_table(formula, data, list(...), "table", function(table, ...) checked(.Call(C_table_cuts, table)))
}

#' A table from a discernibility matrix
#'
#' The table whose clauses are the rows of a binary matrix. Its reducts are the matrix's minimal hitting sets.
#'
#' @param x A logical matrix, or one of 0 and 1, with a column for each attribute.
#' @return An object to give to [reducts()] and the other functions in place of the formula and data.
#' @examples
#' clauses <- rbind(c(a = 1, b = 1, c = 0), c(0, 1, 1))
#' reducts(discernibility_matrix(clauses), method = "all")
#' @export
discernibility_matrix <- function(x) {
  x <- as.matrix(x)
  if (!all(x %in% 0:1) || is.character(x)) fail("data", "each cell of a discernibility matrix must be 0 or 1")
  names <- if (is.null(colnames(x))) sprintf("a%d", seq_len(ncol(x))) else utf8(colnames(x), "the column names")
  cells <- matrix(as.raw(t(x)), ncol(x), nrow(x))
  make <- function(options) checked(.Call(C_table_from_discernibility_matrix, cells, names))
  new_source(make, sprintf("discernibility matrix of %d x %d", nrow(x), ncol(x)), as_is = TRUE)
}
