worked <- data.frame(a = c(1, 0, 1, 0, 1), b = c(1, 1, 1, 0, 0), c = c(1, 0, 0, 1, 0), d = c(1, 2, 2, 3, 3))

test_that("the worked example has its known parameters", {
  found <- bounds(d ~ ., worked, alpha = 1 / 4)
  expect_equal(unname(unlist(unclass(found)[c("N", "P", "L", "M", "h", "R", "h_alpha")])), c(5, 8, 2, 2, 2, 2, 1))
  expect_named(found$inequalities, c("quantity", "op", "formula", "bound"))
  expect_output(print(found), "greedy_tree")
})

test_that("a proof verifies, whatever its labels, until it is altered", {
  awkward <- transform(worked, a = ifelse(a == 1, "\"\\\n", NA), b = ifelse(b == 1, "\u00e9", "x"))
  proof <- proof_tree(d ~ ., awkward)
  expect_true(verify_proof(d ~ ., awkward, proof)$valid)
  proof$edges$value[1:2] <- c(NA, "x")
  expect_match(verify_proof(d ~ ., awkward, proof)$fault, "b = x is settled")
  expect_false(proof_tree(d ~ ., worked, depth = 3)$exists)
  expect_true(verify_proof(d ~ ., worked, proof_tree(d ~ ., worked, depth = 1))$valid)
  expect_error(verify_proof(d ~ ., worked, 2), class = "reducta_error_argument")
})

test_that("the canonical form has the function of its table or row", {
  expect_equal(characteristic(d ~ ., worked, row = 4)$lower_units$attributes, list("b", c("a", "c")))
  form <- canonical_form(d ~ ., worked)
  expect_equal(form$d, c(1, 2, 2))
  expect_true(check_attributes(d ~ ., form, c("b", "c"))$reduct)
})

test_that("costs go by their names", {
  found <- reducts(d ~ ., worked, method = "shortest", alpha = 1 / 4, partial = TRUE, costs = c(b = 2.5))
  expect_equal(found[[1]], c("a", "c"))
  expect_equal(summary(found)$cost, 2)
})

test_that("a set cover takes lists and matrices", {
  subsets <- list(wide = c(1, 2, 4, 5), top = 1:3, bottom = 4:6)
  expect_equal(set_cover(subsets)$cover, c("wide", "top", "bottom"))
  expect_equal(set_cover(subsets, method = "exact")$cover, c("top", "bottom"))
  expect_equal(set_cover(cbind(x = c(1, 1), y = 1:0, z = 0:1), costs = c(3, 1, 1))$cover, c("y", "z"))
})
