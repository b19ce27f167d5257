small <- data.frame(a = c(0, 0, 1, 1), "b c" = c(0, 1, 0, 1), id = 1:4, y = c("n", "p", "p", "n"), check.names = FALSE)
used <- function(...) describe_table(...)$columns$name

test_that("a formula adds and takes away columns", {
  expect_identical(used(y ~ ., small), c("a", "b c", "id"))
  expect_identical(used(y ~ . - id, small), c("a", "b c"))
  expect_identical(used(y ~ . - (a + `b c`) - 1, small), "id")
  expect_identical(used(y ~ id + `b c` + id + y, small), c("id", "b c"))
  expect_identical(used(`b c` ~ ., small), c("a", "id", "y"))
  expect_error(used(y ~ a * id, small), "I\\(\\)", class = "reducta_error_argument")
  expect_error(used(~a, small), "decision", class = "reducta_error_argument")
  expect_error(used(y ~ . - idd, small), "did you mean `id`", class = "reducta_error_data")
  expect_error(used(y ~ a, cbind(small, a = 1)), "several columns", class = "reducta_error_data")
})

test_that("a formula may name thousands of columns", {
  skip_if_tortured()
  wide <- as.data.frame(matrix(0:1, 2, 3000))
  expect_length(reducts(reformulate(names(wide)[-1], "V1"), wide, method = "all"), 2999)
})

test_that("computed terms are computed again to predict", {
  bound <- 2
  tree <- decision_tree(factor(id > 2) ~ I(id > bound), small)
  expect_identical(predict(tree, data.frame(id = c(9, 0))), factor(c(TRUE, FALSE)))
  expect_error(predict(tree, small["a"]), "id > bound", class = "reducta_error")
  expect_identical(used(factor(y) ~ . - id, small), c("a", "b c"))
})

test_that("the data may come first, without a formula, or in another form", {
  expected <- reducts(y ~ ., small, method = "all")
  expect_identical(as.list(expected), list("id", c("a", "b c")))
  expect_identical(reducts(small, y ~ ., method = "all"), expected)
  expect_identical(reducts(small, method = "all"), expected)
  expect_identical(reducts(data = small[c(4, 1:3)], decision = "y", method = "all"), expected)
  expect_identical(reducts(y ~ ., as.matrix(small), method = "all"), expected)
  expect_identical(reducts(y ~ ., as.list(small), method = "all"), expected)
  expect_error(reducts(y ~ .), "data frame", class = "reducta_error_argument")
  expect_error(reducts(data.frame()), class = "reducta_error")
  skip_if_not_installed("tibble")
  expect_identical(reducts(y ~ ., tibble::as_tibble(small), method = "all"), expected)
})

test_that("a subclass's own indexing is never used", {
  for (generic in c("[", "[[")) registerS3method(generic, "strict_table", function(...) stop("indexed"))
  strict <- structure(small, class = c("strict_table", "data.frame"))
  expect_identical(predict(rules(y ~ . - id, strict), strict), factor(small$y))
})

test_that("a level that is NA is a missing cell", {
  data <- data.frame(a = addNA(factor(c("x", NA))), y = 1:2)
  expect_identical(describe_table(data)$columns$missing, 1L)
  expect_identical(predict(rules(data), data.frame(a = c(NA, "x"))), factor(2:1))
})

test_that("an ordered factor takes thresholds in the order of its levels", {
  sizes <- c("small", "medium", "large", "huge")
  tree <- decision_tree(y ~ size, data.frame(size = ordered(sizes, sizes), y = c(0, 0, 1, 1)))
  expect_identical(tree$branches$op, c("<=", ">"))
  expect_identical(tree$branches$value[1], "medium")
})

test_that("times take thresholds, so that new ones are classified", {
  days <- as.Date("2020-01-01") + c(0, 1, 10, 11)
  for (form in list(identity, as.POSIXct, as.POSIXlt, function(x) x - days[1])) {
    tree <- decision_tree(list(day = form(days), y = c("a", "a", "b", "b")))
    expect_identical(predict(tree, list(day = form(days[1] + c(400, 2)))), factor(c("b", "a")))
  }
  expect_identical(levels(predict(rules(day ~ a, list(a = 1:4, day = days)), list(a = 1))), format(days))
})

test_that("a matrix or data frame column is an attribute for each of its columns", {
  data <- data.frame(y = c(0, 1, 1, 0), scaled = 0)
  data$scaled <- scale(rep(1, 4), scale = FALSE)
  data$m <- cbind(p = c(0, 0, 1, 1), q = 0)
  data$f <- data.frame(r = c("u", "v", "u", "v"), s = TRUE)
  expect_identical(used(y ~ ., data), c("scaled", "m.p", "m.q", "f.r", "f.s"))
  expect_identical(predict(decision_tree(y ~ ., data), data), factor(data$y))
  expect_error(used(m ~ ., data), "one column", class = "reducta_error_data")
})

test_that("a list column holds sets of decisions", {
  data <- data.frame(a = c(0, 0, 1), b = c(0, 1, 1))
  data$y <- list(c("p", "q"), c("p", "r"), c("q", "r"))
  expect_identical(as.list(reducts(y ~ ., data, method = "all")), list("a", "b"))
  expect_true(all(mapply(`%in%`, as.character(predict(decision_tree(y ~ ., data), data)), data$y)))
  data$y[[1]] <- list(1)
  expect_error(reducts(y ~ ., data), "column `y`", class = "reducta_error_data")
})

test_that("text is the same in every encoding, and bytes that are no text are an error", {
  word <- "caf\u00e9"
  latin <- iconv(word, "UTF-8", "latin1")
  data <- stats::setNames(data.frame(c(latin, word, "tea"), factor(c(latin, latin, "no"))), c(latin, "y"))
  expect_identical(describe_table(data)$columns$values, 2L)
  expect_identical(reducts(data, nominal = latin)[[1]], word)
  expect_identical(as.character(predict(rules(data), stats::setNames(list(word), word))), word)
  broken <- rawToChar(as.raw(c(99, 233)))
  Encoding(broken) <- "UTF-8"
  expect_error(core(list(a = c(broken, "b"), y = 1:2)), "column `a`", class = "reducta_error_data")
})

test_that("many different strings keep their identity", {
  skip_if_tortured()
  words <- paste0("w", c(1:20000, 20000:1))
  expect_identical(describe_table(list(a = words, y = words))[c("distinct_rows", "conflicts")],
                   list(distinct_rows = 20000L, conflicts = 0L))
})

test_that("options are named arguments of any spelling and type", {
  expect_length(reducts(small, method = "all", max.length = 1L, time_limit = NULL), 1)
  expect_identical(used(small, ignore = c("a", "b c")), "id")
  expect_identical(summary(reducts(small, time_limit = as.difftime(2, units = "mins")))$time_limit, 120)
  expect_identical(summary(reducts(small, alpha = 1 / 3, max_count = 1e5, method = "all"))$alpha, 1 / 3)
  expect_error(reducts(y ~ ., small, "all"), "named", class = "reducta_error_option")
  expect_error(reducts(small, method = NA), "NA", class = "reducta_error_option")
  expect_error(reducts(small, max_length = 1, max.length = 2), "twice", class = "reducta_error_option")
  expect_error(core(small, method = "all"), "not of core", class = "reducta_error_option")
  expect_error(cuts(small, method = "all"), "method", class = "reducta_error_option")
  expect_true(all(c("max_length", "threads") %in% reducta_options("reducts")$name))
  expect_false("max_depth" %in% reducta_options("reducts")$name)
})

test_that("the cuts of one table can be given to another", {
  made <- cuts(Species ~ ., iris, discretize = "width", bins = 3)
  expect_identical(cuts(Species ~ ., iris[c(1:9, 141:150), ], cuts = made), made)
  expect_identical(cuts(Species ~ Petal.Width, iris, cuts = list(Petal.Width = 0.1 + 0.2))$cut, 0.1 + 0.2)
})

test_that("plain columns and those that R converts keep their order", {
  latin <- iconv("caf\u00e9", "UTF-8", "latin1")
  kinds <- list(1:2, c(0.5, NA), c(TRUE, NA), c("u", "v"), factor(c(latin, NA)), c(latin, "w"), I(3:4), as.raw(1:2))
  data <- stats::setNames(c(rep(kinds, 3), list(1:2)), paste0("c", 1:25))
  columns <- describe_table(data)$columns
  expect_identical(columns$name, names(data)[-25])
  expect_identical(columns$examples, rep(list(
    c("1", "2"), "0.5", "TRUE", c("u", "v"), "caf\u00e9", c("caf\u00e9", "w"), c("3", "4"), c("01", "02")
  ), 3))
  columns$examples[[1]][1] <- "changed"
  expect_identical(columns$examples[[9]], c("1", "2"))
  expect_error(core(list(a = 1:2, b = 1:3, y = 1:2)), "`b` has 3 rows", class = "reducta_error_data")
  expect_error(core(list(a = 1:2, a = 1:2, y = 1:2)), "named `a`", class = "reducta_error_data")
})
