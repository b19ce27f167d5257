# The cases that every language must agree on. fixtures/README.md describes the steps.

fixture_column <- function(type, cells) {
  cells[cells == "?"] <- NA
  switch(type,
    text = cells,
    int32 = as.integer(cells),
    int64 = integer64(cells), # nolint: object_usage_linter.
    double = as.double(cells),
    flag = cells == "true",
    factor = factor(cells, unique(cells))
  )
}

fixture_options <- function(fields) stats::setNames(as.list(sub("^[^=]*=", "", fields)), sub("=.*", "", fields))

fixture_field <- function(result, name) {
  braces <- function(sets) vapply(sets, function(set) paste0("{", paste(set, collapse = ","), "}"), "")
  if (name == "reducts") return(braces(result))
  if (name == "core") return(braces(list(result)))
  fields <- if (inherits(result, c("data.frame", "reducta_record"))) result else unclass(summary(result))
  if (inherits(result, "reducta_rules")) fields <- c(as.data.frame(result), fields)
  cells <- fields[[strsplit(name, ".", fixed = TRUE)[[1]]]]
  if (name == "identifiers") cells <- list(cells)
  if (is.list(cells)) return(braces(cells))
  text <- if (is.logical(cells)) tolower(cells) else as.character(if (is.double(cells)) signif(cells, 6) else cells)
  replace(text, is.na(text), "?")
}

fixture_call <- function(state, step, fields) {
  call <- function(f, first) do.call(f, c(list(first), fixture_options(fields)))
  loaders <- list(rules = load_rules, tree = load_tree, classifier = load_model)
  switch(step,
    core = call(core, state$table),
    reducts = call(reducts, state$table),
    rules = state$model <- call(rules, state$table),
    tree = state$model <- call(decision_tree, state$table),
    fit = state$model <- suppressMessages(call(reducta, state$table), classes = "reducta_identifiers"),
    validate = call(validate_model, state$table),
    filter = state$model <- call(filter_rules, state$model),
    reload = state$model <- loaders[[attr(state$model, "kind")]](save_model(state$model, tempfile())),
    predict = do.call(predict, c(list(state$model, state$table, type = "frame"), fixture_options(fields))),
    stop("unknown step ", step)
  )
}

fixture_step <- function(state, step, fields) {
  switch(step,
    column = {
      if (state$last != "column") state$table <- list()
      state$table[[fields[2]]] <- fixture_column(fields[1], fields[-(1:2)])
    },
    file = state$table <- utils::read.csv(testthat::test_path("fixtures", fields), numerals = "no.loss"),
    fails = state$words <- fields,
    expect = testthat::expect_identical(fixture_field(state$result, fields[1]), fields[-1]),
    shows = testthat::expect_match(as_text(state$model, fields[1]), fields[2], fixed = TRUE),
    if (state$last == "fails") {
      testthat::expect_error(fixture_call(state, step, fields), state$words, fixed = TRUE, class = "reducta_error")
    } else {
      state$result <- suppressWarnings(fixture_call(state, step, fields), classes = "reducta_partial")
    }
  )
  state$last <- step
}

lines <- grep("^(#|$)", readLines(test_path("fixtures", "cases.txt"), encoding = "UTF-8"), value = TRUE, invert = TRUE)
steps <- lapply(strsplit(lines, " | ", fixed = TRUE), function(fields) gsub("~", "\n", fields, fixed = TRUE))

for (case in split(steps, cumsum(startsWith(lines, "case | ")))) {
  test_that(case[[1]][2], {
    state <- list2env(list(last = "case"))
    for (fields in case[-1]) fixture_step(state, fields[1], fields[-1])
  })
}
