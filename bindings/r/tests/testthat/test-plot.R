# What `draw` returns, and the text that it puts on a page.
drawn <- function(draw) {
  file <- tempfile(fileext = ".pdf")
  grDevices::pdf(file, compress = FALSE, useKerning = FALSE)
  margins <- graphics::par("mai")
  value <- tryCatch(draw, finally = {
    testthat::expect_identical(graphics::par("mai"), margins)
    grDevices::dev.off()
  })
  lines <- readLines(file, warn = FALSE)
  list(value = value, texts = sub(".*Tm \\((.*)\\) Tj$", "\\1", grep(" Tj$", lines, value = TRUE, useBytes = TRUE)))
}

parity <- transform(expand.grid(a = 0:1, b = 0:1), copy = a, y = a != b)

test_that("a tree is drawn with its questions and class counts", {
  page <- drawn(plot(decision_tree(Species ~ ., iris, max_depth = 2, criterion = "gini"), main = "Irises"))
  expect_true(all(c("Irises", "Petal.Length", "<= 2.45", "versicolor: 49, virginica: 5") %in% page$texts))
  expect_true("1 row" %in% drawn(plot(problem_tree("sorting:3", method = "optimal")))$texts)
})

test_that("attributes are drawn by their share of the reducts", {
  page <- drawn(plot(reducts(y ~ ., parity, method = "all"), n = 2, xlab = "often"))
  expect_identical(page$value, c(b = 1, a = 0.5))
  expect_true(all(c("a", "b", "often") %in% page$texts))
})

test_that("attributes and reducts are drawn by their stability", {
  found <- dynamic_reducts(y ~ ., parity, subtables = list(1:4, 1:2))
  expect_identical(drawn(plot(found))$value, c(b = 0.5, a = 0, copy = 0))
  expect_true("{a, b}" %in% drawn(plot(found, what = "reducts"))$texts)
  expect_error(plot(dynamic_reducts(y ~ ., parity, cores_only = TRUE), what = "reducts"), "cores_only")
})

test_that("a front is drawn on the axes of its costs", {
  front <- tree_front(Species ~ ., iris, axes = c("nodes", "errors"), max_depth = 2)
  page <- drawn(plot(front))
  expect_identical(page$value, front$points)
  expect_true(all(c("nodes", "errors") %in% page$texts))
})
