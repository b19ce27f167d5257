gate <- "circuit:INPUT(a, b)\nOUTPUT(g)\ng = AND(a, b)"
wiring <- "INPUT(a, b, c)\nOUTPUT(f)\ng = AND(a, b)\nf = AND(g, c)"

test_that("a problem takes its own options", {
  expect_identical(describe_table(problem(gate))$rows, 4L)
  expect_identical(describe_table(problem(gate, faults = "all"))$rows, 5L)
  expect_identical(describe_table(problem(gate, patterns = c("01", "11")))$attributes, 2L)
  expect_identical(summary(problem_tree(gate, faults = "all", method = "optimal"))$cost, 3)
  expect_error(core(problem("sorting:3", faults = "all")), "circuits", class = "reducta_error_option")
})

test_that("facts describe circuits, languages and linear problems", {
  expect_identical(problem_facts(gate)$basis, "primitive")
  words <- problem_facts("words:0*1*", word_length = 7)
  expect_identical(words$depth_growth, "logarithmic")
  expect_identical(words$lengths$h[7], 3L)
  expect_identical(nrow(problem_facts("salesman:4", witnesses = TRUE)$witnesses), 13L)
  expect_error(problem_facts("words:0(1"), "column 2", class = "reducta_error_data")
})

test_that("gates are recognised against a function", {
  found <- recognise_gates(wiring, function(x) (x[1] || x[2]) && x[3])
  expect_identical(as.character(found[["function"]]), c("AND", "OR"))
  expect_error(recognise_gates(wiring, function(x) stop("unplugged")), "unplugged")
  expect_error(recognise_gates(wiring, function(x) NA), "TRUE or FALSE", class = "reducta_error_argument")
})

test_that("a table is an information system", {
  system <- information_system(problem("words:0*1*", word_length = 7))
  expect_identical(c(system$I, system$ir, system$un), c(1L, 7L, 2L))
})
