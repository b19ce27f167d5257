# Formulas. stats::terms() needs time and stack that grow with the square of the number of columns, and a decision
# table has no interactions, so sums and differences are read here.

operator <- function(term) if (is.call(term) && is.name(term[[1L]])) as.character(term[[1L]]) else ""

term_name <- function(term) if (is.name(term)) as.character(term) else deparse1(term)

# The terms of a sum, left to right, and whether each is added.
summands <- function(sum, added = TRUE) {
  parts <- list()
  while (operator(sum) %in% c("+", "-") && length(sum) == 3L) {
    parts[[length(parts) + 1L]] <- summands(sum[[3L]], added == (operator(sum) == "+"))
    sum <- sum[[2L]]
  }
  first <- if (operator(sum) %in% c("(", "+", "-")) {
    summands(sum[[2L]], added == (operator(sum) != "-"))
  } else if (operator(sum) %in% c(":", "*", "^", "/", "|", "%in%")) {
    fail("argument", "the formula holds `", deparse1(sum), "`; join columns with + and -, and put arithmetic in I()")
  } else if (!is.numeric(sum)) {
    list(list(term = sum, added = added))
  }
  c(first, unlist(rev(parts), recursive = FALSE))
}

check_present <- function(names, available) {
  absent <- setdiff(names, available)
  if (length(absent) == 0L) return()
  distance <- utils::adist(absent[1L], available, ignore.case = TRUE)
  near <- length(available) > 0L && min(distance) <= max(1L, nchar(absent[1L]) / 3)
  hint <- if (near) paste0("; did you mean `", available[which.min(distance)], "`?")
  fail("data", "there is no column `", absent[1L], "`", hint)
}

# How to get a table's columns from data: their `names`, the last of which is the decision, and the expressions of
# those that are `computed`. The formula's environment is kept only if these need it, since it is saved with a model.
read_formula <- function(formula, available) {
  if (length(formula) != 3L) fail("argument", "the formula needs the decision on its left, as in type ~ .")
  decision <- formula[[2L]]
  parts <- summands(formula[[3L]])
  terms <- c(lapply(parts, `[[`, "term"), decision)
  names(terms) <- vapply(terms, term_name, "")
  computed <- !vapply(terms, is.name, NA)
  check_present(setdiff(names(terms)[!computed], "."), available)
  chosen <- character()
  for (i in seq_along(parts)) {
    named <- if (names(terms)[i] == ".") setdiff(available, all.vars(decision)) else names(terms)[i]
    chosen <- if (parts[[i]]$added) c(chosen, named) else chosen[!chosen %in% named]
  }
  list(
    names = c(setdiff(chosen, term_name(decision)), term_name(decision)),
    computed = terms[computed],
    environment = if (any(computed)) environment(formula)
  )
}

# The columns of `data` that a recipe names, as a named list.
follow_recipe <- function(recipe, data) {
  repeated <- intersect(names(data)[duplicated(names(data))], recipe$names)
  if (length(repeated) > 0L) fail("data", "several columns are called `", repeated[1L], "`; rename them")
  columns <- data[match(recipe$names, names(data))]
  names(columns) <- recipe$names
  for (name in intersect(names(recipe$computed), recipe$names)) {
    columns[name] <- list(eval(recipe$computed[[name]], data, recipe$environment))
  }
  columns
}
