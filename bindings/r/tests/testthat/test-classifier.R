test_that("every kind of model predicts the same after it is saved, with probabilities that agree", {
  options <- reducta_options("fit")
  kinds <- strsplit(sub("one of ", "", options$values[options$name == "model"]), ", ")[[1]]
  expect_length(kinds, 14)
  for (kind in kinds) {
    model <- reducta(Species ~ ., iris[c(TRUE, FALSE), ], model = kind, seed = 1)
    classes <- predict(model, iris)
    expect_gt(mean(classes == iris$Species), 0.85)
    shares <- predict(model, iris, type = "prob")
    expect_equal(rowSums(shares), rep(1, 150))
    expect_identical(colnames(shares)[max.col(shares, "first")], as.character(classes))
    expect_length(predict(model, iris, type = "reason"), 150)
    expect_identical(predict(unserialize(serialize(model, NULL)), iris), classes)
    expect_identical(predict(load_model(save_model(model, tempfile())), iris, type = "prob"), shares)
  }
})

test_that("probabilities follow the levels of the training factor, used or not", {
  data <- data.frame(a = c("x", "x", "y"), d = factor(c("z", "z", "b"), c("z", "unused", "b")))
  model <- reducta(d ~ a, data, model = "tree")
  expect_identical(predict(model, data[3, ], type = "prob"), cbind(z = 0, unused = 0, b = 1))
  expect_identical(attr(predict(model, data.frame(a = c("x", "new")), type = "prob"), "fallback"), 2L)
})

test_that("a classifier prints, converts and is drawn", {
  model <- reducta(Species ~ ., iris)
  expect_output(print(model), "IF Petal.Length <= 2.45 THEN Species = setosa")
  expect_identical(nrow(as.data.frame(model)), as.integer(summary(model)$size))
  expect_error(plot(model), "only a tree", class = "reducta_error_argument")
  expect_error(save_model(model, file.path(tempfile(), "model.json")), class = "reducta_error_io")
  grDevices::pdf(NULL)
  on.exit(grDevices::dev.off())
  expect_no_error(plot(reducta(Species ~ ., iris, model = "optimal-tree", max_depth = 2)))
})

test_that("set.seed governs the folds and the subtables", {
  folds <- function(seed) {
    set.seed(seed)
    validate_model(Species ~ ., iris, model = "neighbours", predictions = TRUE)$predictions$fold
  }
  expect_identical(folds(1), folds(1))
  expect_false(identical(folds(1), folds(2)))
  expect_true(all(table(folds(1), iris$Species) == 5))
  drawn <- function(seed) {
    set.seed(seed)
    dynamic_reducts(Species ~ ., iris, samples = 5)
  }
  expect_identical(drawn(1), drawn(1))
  expect_false(identical(drawn(1), drawn(2)))
})

test_that("a classifier names the identifiers that it leaves out", {
  tagged <- data.frame(tag = paste0("t", seq_len(nrow(iris))), iris)
  expect_message(reducta(Species ~ ., tagged, model = "tree"), "tag", class = "reducta_identifiers")
  expect_silent(reducta(Species ~ ., iris, model = "tree"))
})

test_that("new rows are read only in the columns that a model uses", {
  known <- data.frame(idle = "p", sky = rep(c("sun", "rain"), 20L), play = rep(c("yes", "no"), 20L))
  for (learn in list(reducta, rules, decision_tree)) {
    model <- learn(known)
    expect_identical(attr(model, "used"), "sky")
    expect_identical(as.character(predict(model, data.frame(idle = 1i, sky = c("rain", "sun")))), c("no", "yes"))
    expect_error(predict(model, data.frame(skye = "sun")), "`sky`")
  }
})
