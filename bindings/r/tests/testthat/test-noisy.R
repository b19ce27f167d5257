five <- data.frame(a = c(1, 0, 1, 0, 1), b = c(1, 1, 1, 0, 0), c = c(1, 0, 0, 1, 0), d = c(1, 2, 2, 3, 3))
counts <- data.frame(
  a = c(0, 0, 0, 1, 1, 2, 2), "b+" = c(0, 1, 1, 0, 1, 0, 1), n = c(3, 1, 1, 2, 2, 1, 2) / 12,
  x = c(TRUE, TRUE, FALSE, TRUE, FALSE, FALSE, FALSE), check.names = FALSE
)

test_that("given subtables have the worked dynamic reducts, cores and rules", {
  family <- list(1:4, c(1, 3, 4, 5), 1:3)
  found <- dynamic_reducts(d ~ ., five, subtables = family, lambda = 2 / 3)
  expect_equal(found$core, "c")
  expect_equal(found$reducts, list(c("b", "c")))
  expect_equal(summary(found)$subtables$sampling_rate, c(0.8, 0.8, 0.6))
  expect_output(print(found), "0.667 {b, c}", fixed = TRUE)
  expect_output(print(dynamic_reducts(d ~ ., five, subtables = family)), "0 dynamic reducts")
  expect_null(dynamic_reducts(d ~ ., five, cores_only = TRUE)$reducts)
  expect_equal(predict(dynamic_rules(d ~ ., five, subtables = family, lambda = 2 / 3), five), factor(five$d))
  expect_error(dynamic_reducts(d ~ ., five, lambda = 0.5), "above 0.5", class = "reducta_error_option")
  expect_error(dynamic_reducts(d ~ ., five, subtables = 1:3), "must be a list", class = "reducta_error_option")
})

test_that("set.seed governs the samples", {
  drawn <- function(seed) {
    set.seed(seed)
    summary(dynamic_reducts(d ~ ., five, sizes = 0.6, samples = 1000))$attributes$stability
  }
  expect_identical(drawn(1), drawn(1))
  expect_false(identical(drawn(1), drawn(2)))
})

test_that("weighted atoms have the worked regions", {
  found <- regions(x ~ a + n, counts, weights = "n", target = TRUE, lower = 0.2, upper = 0.8)
  expect_equal(c(found$gamma, found$gamma_lu, found$lambda), c(1 / 4, 2 / 3, 1 / 2))
  expect_equal(elementary_sets(found)$region, c("positive", "boundary", "negative"))
  expect_equal(atoms(found)$set, c(1, 1, 2, 2, 3))
  expect_equal(which(members(found)$region == "boundary"), 4:5)
  expect_equal(as.character(predict(found, data.frame(a = c(2, 0, 9)))), c("negative", "positive", "undecided"))
  expect_output(print(found), "gamma_lu")
  expect_error(regions(x ~ a, counts, target = TRUE, lower = 0.5), "3/7", class = "reducta_error_option")
  expect_equal(as.character(core(x ~ ., counts, notion = "lambda", weights = "n")), c("a", "b+"))
})

test_that("a hierarchy classifies after it was saved", {
  found <- hierarchy(x ~ ., counts, weights = "n", target = TRUE, lower = 0.2, upper = 0.8, layers = list("a", "b+"))
  expect_equal(c(found$gamma_lu, found$lambda), c(1, 5 / 6))
  found <- unserialize(serialize(found, NULL))
  expect_equal(predict(found, counts, type = "frame")$layer, c(1, 1, 1, 2, 2, 1, 1))
  expect_equal(nrow(elementary_sets(found, 2)), 2)
  expect_error(elementary_sets(found, 3), "from 1 to 2", class = "reducta_error_argument")

  chosen <- hierarchy(x ~ ., counts, weights = "n", target = TRUE, max_attributes = 1)
  expect_equal(sum(counts$n[predict(chosen, counts) != "undecided"]), chosen$gamma_lu)
  expect_true(all(members(hierarchy(x ~ a, counts, target = TRUE, min_support = 99))$region == "boundary"))
})
