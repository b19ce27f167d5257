test_that("Zoo has 33 reducts, which meet in its core", {
  found <- reducts(type ~ ., zoo(), method = "all")
  expect_length(found, 33)
  expect_identical(Reduce(intersect, found), as.character(core(type ~ ., zoo())))
  expect_true(check_attributes(type ~ ., zoo(), found[[33]])$reduct)
  expect_false(check_attributes(type ~ ., zoo(), found[[33]][-1])$test)
  expect_equal(unname(colSums(as.matrix(found))), summary(found)$frequency$count)
  expect_named(predict(found, zoo(), which = 2), c(found[[2]], "type"))
  expect_output(print(found), "^33 reducts.*and 23 more reducts")
  expect_output(print(summary(found)), "frequency")
})

test_that("the reducts of the clauses are those of the table", {
  matrix <- as.matrix(clauses(type ~ ., zoo()))
  expect_identical(as.list(reducts(discernibility_matrix(matrix), method = "all")),
                   as.list(reducts(type ~ ., zoo(), method = "all")))
  expect_error(discernibility_matrix(matrix * 2), "0 or 1", class = "reducta_error_data")
  expect_error(core(discernibility_matrix(matrix), ignore = "legs"), "ignore", class = "reducta_error_option")
})

test_that("packed reducts behave like the list", {
  views <- list(length, lengths, as.list, as.matrix, as.data.frame, unlist, rev, summary, names, function(x) x[[1]],
                function(x) sapply(x, toString), function(x) x[-1], function(x) x[lengths(x) > 5], utils::tail)
  wide <- as.data.frame(matrix(c(rep(0, 598), 0, 1, 0, 1), 2))
  for (data in list(zoo(), wide, data.frame(a = 1:2, y = 0))) {
    listed <- reducts(data, method = "all")
    packed <- reducts(data, method = "all", packed = TRUE)
    for (view in views) expect_identical(view(packed), view(listed))
    expect_error(packed[34], "out of bounds", class = "reducta_error_argument")
    expect_error(listed[NA], "NA", class = "reducta_error_argument")
  }
})

test_that("over a million reducts are packed, and print only the first", {
  skip_on_cran()
  skip_if_tortured()
  found <- reducts(paired(20), method = "all")
  expect_length(found, 2^20)
  expect_lt(utils::object.size(found), 30 * 2^20)
  expect_identical(found[[2^20]], paste0("a", seq(2, 40, by = 2)))
  expect_lt(length(utils::capture.output(print(found))), 15)
})

test_that("reducts can be counted or visited without being kept", {
  seen <- list()
  counts <- each_reduct(paired(3), visit = function(reduct) seen[[length(seen) + 1]] <<- reduct, method = "all")
  expect_setequal(seen, as.list(reducts(paired(3), method = "all")))
  expect_identical(summary(counts)$count, 8)
  expect_output(print(reducts(paired(3), method = "all", count = TRUE)), "None listed of 8 reducts")
})

test_that("a choice of rules predicts on its own", {
  found <- rules(Species ~ ., iris)
  expect_identical(predict(found, iris), iris$Species)
  setosa <- found[found$decision == "setosa"]
  expect_identical(setosa$support, 50L)
  expect_identical(attr(predict(setosa, iris), "fallback"), 51:150)
  expect_identical(filter_rules(found, concludes = "setosa")$conditions, setosa$conditions)
  expect_identical(rev(found)$conditions, rev(found$conditions))
  expect_identical(unique(as.data.frame(found, what = "conditions")$rule), seq_along(found))
  expect_output(print(found, n = 1), "IF .*more rules\nOTHERWISE")
  expect_output(print(found[0]), "0 rules")
})

test_that("predictions are a factor with the training levels, whatever the levels of the new data", {
  data <- data.frame(a = factor(c("u", "v", "w")), y = ordered(c("low", "high", "low"), c("low", "mid", "high")))
  for (model in list(rules(y ~ a, data), decision_tree(y ~ a, data))) {
    expect_identical(predict(model, data.frame(a = factor(c("v", "u"), c("z", "v", "u")))), data$y[2:1])
    expect_identical(predict(model, data[0, ]), data$y[0])
    expect_error(predict(model), "newdata", class = "reducta_error_argument")
  }
  numbers <- data.frame(a = 1:3, y = c(100000, 9, 1e6))
  expect_identical(predict(rules(numbers), numbers), factor(numbers$y))
  expect_identical(predict(rules(y ~ a, list(a = 1:2, y = c(7, 7))), data.frame(b = 1:3)), factor(c(7, 7, 7)))
})

test_that("walking a tree ends at its prediction, and its rules agree with it", {
  animals <- zoo()
  tree <- decision_tree(type ~ ., animals)
  asked <- tree_query(tree)
  while (asked$query != "leaf") {
    following <- tree_answer(tree, asked$node, animals["frog.1", asked$attribute])
    expect_true(following %in% asked$branches$to)
    asked <- tree_query(tree, following)
  }
  expect_identical(asked$decision, "amphibian")
  expect_identical(tree[asked$node, "decision"], "amphibian")
  expect_identical(predict(tree_rules(tree, type ~ ., animals), animals), predict(tree, animals))
  expect_error(tree_query(tree, 0), "from 1 to", class = "reducta_error_argument")
  expect_error(tree_query(iris), "decision_tree", class = "reducta_error_argument")
  expect_output(print(tree, n = 2), "more lines")
})

test_that("a hypothesis is confirmed or refuted", {
  tree <- decision_tree(list(a = c(0, 1, 0), b = c(0, 0, 1), y = c("none", "a", "b")), queries = "hypotheses")
  expect_identical(tree_query(tree)$hypothesis$value, c("0", "0"))
  expect_identical(tree_query(tree, tree_confirm(tree, 1))$decision, "none")
  expect_identical(tree_query(tree, tree_counterexample(tree, 1, "b", 1))$decision, "b")
})

test_that("results are plain data, which another process can use", {
  results <- list(core(iris), reducts(iris), reducts(iris, packed = TRUE), rules(iris), decision_tree(iris))
  saveRDS(results, file <- tempfile())
  expect_identical(readRDS(file), results)
  expect_output(utils::str(results), "List of 5")
  for (result in results) expect_s3_class(as.data.frame(result), "data.frame")
  skip_on_cran()
  script <- sprintf("library(reducta); for (m in readRDS('%s')[4:5]) cat(sum(predict(m, iris) == iris[[5]]), '')", file)
  said <- system2(file.path(R.home("bin"), "Rscript"), c("-e", shQuote(script)), stdout = TRUE, env = "R_TESTS=")
  expect_identical(said, "150 150 ")
})

test_that("forked children search and predict after their parent has", {
  tree <- decision_tree(iris)
  job <- function(i) list(reducts(paired(8), method = "all", threads = 2), rules(iris), predict(tree, iris))
  expected <- lapply(1:2, job)
  expect_identical(parallel::mclapply(1:2, job, mc.cores = 2), expected)
})

test_that("the levels that a loaded model predicts among do not depend on the rows", {
  again <- function(load, model) predict(load(save_model(model, tempfile())), iris[150, ])
  expect_identical(again(load_model, reducta(iris)), iris$Species[150])
  expect_identical(again(load_tree, decision_tree(iris)), iris$Species[150])
  expect_identical(again(load_rules, rules(iris)), iris$Species[150])
  expect_identical(levels(again(load_rules, rules(iris, inhibitory = TRUE))), levels(iris$Species))
})

test_that("a result names the columns that got no cut", {
  data <- data.frame(size = 1:40 + 0.5, noise = c(0.5, 1.5), kind = rep(c("a", "b"), each = 20))
  expect_output(print(reducts(data)), "no cut tell no rows apart: {noise}", fixed = TRUE)
  expect_error(reducts(data, case = "fold"), "`case`")
})

test_that("a damaged or absent model is an error", {
  writeLines("{}", file <- tempfile())
  expect_error(load_tree(file), class = "reducta_error")
  expect_error(load_rules(tempfile()), class = "reducta_error_io")
})

test_that("a model is saved when its bytes are read or a newer one is made, and works either way", {
  holds_handle <- function(model) !is.null(.Call(reducta:::C_unsaved_handle, attr(model, "saved")))
  for (make in list(decision_tree, rules, function(data) reducta(data, model = "tree", seed = 1))) {
    first <- make(iris)
    wanted <- predict(first, iris)
    expect_true(holds_handle(first))
    second <- make(iris)
    expect_identical(c(holds_handle(first), holds_handle(second)), c(FALSE, TRUE))
    copy <- unserialize(serialize(second, NULL))
    expect_false(holds_handle(second))
    expect_identical(copy, first)
    for (model in list(first, second, copy)) expect_identical(predict(model, iris), wanted)
  }
})
