test_that("the trees of a parity function are counted and built", {
  parity <- expand.grid(a = 0:1, b = 0:1, c = 0:1)
  parity$y <- rowSums(parity) %% 2
  # Any of three attributes at the root, and either of the others below each of its two branches.
  counted <- count_trees(y ~ ., parity, costs = "depth", trees = 1:12)
  expect_identical(counted$count, 12)
  expect_length(unique(lapply(counted$trees, as.data.frame)), 12)
  expect_identical(predict(counted$trees[[12]], parity), factor(parity$y))
  expect_output(print(counted), "12 trees")
  expect_error(count_trees(y ~ ., parity, trees = 13), "from 1 to 12", class = "reducta_error_argument")
})

test_that("a count that a double would round keeps its digits", {
  skip_if_tortured()
  parity <- expand.grid(rep(list(0:1), 7))
  parity$y <- rowSums(parity) %% 2
  # The count for n attributes is n times the square of that for n - 1.
  expect_identical(attr(count_trees(parity)$count, "exact"), "1908360529573854283038720000")
})

test_that("each point of a front has a tree with its costs", {
  front <- tree_front(Species ~ ., iris, axes = c("nodes", "errors"), max_depth = 2)
  errors <- vapply(front$trees, function(tree) sum(predict(tree, iris) != iris$Species), 0)
  expect_equal(errors, front$points$errors)
  expect_identical(errors[1:2], c(100, 50))
})

test_that("four things are sorted with five comparisons", {
  expect_identical(describe_table(problem("sorting:4"))$rows, 24L)
  expect_identical(summary(decision_tree(problem("sorting:4"), method = "optimal"))$cost, 5)
  expect_identical(summary(problem_tree("sorting:4", method = "optimal"))$cost, 5)
  expect_error(core(problem("sortng:4")), "sorting", class = "reducta_error")
})
