bits <- hard()
endless <- function(...) reducts(bits, method = "all", count = TRUE, time_limit = 60, ...)

test_that("a partial result warns, and says so when printed", {
  expect_warning(found <- reducts(paired(4), method = "all", max_count = 3), class = "reducta_partial")
  expect_false(summary(found)$complete)
  expect_output(print(found), "PARTIAL")
  expect_output(print(found[1]), "PARTIAL")
  expect_warning(found <- rules(zoo(), method = "irreducible", max_count = 3), class = "reducta_partial")
  expect_output(print(found), "PARTIAL")
  expect_output(print(found[1]), "PARTIAL")
})

test_that("an interrupt stops a search, and is R's own", {
  skip_on_cran()
  parent <- Sys.getpid()
  interrupted <- function() {
    child <- parallel::mcparallel({
      Sys.sleep(1)
      tools::pskill(parent, tools::SIGINT)
    })
    on.exit(parallel::mccollect(child))
    endless()
  }
  expect_identical(tryCatch(interrupted(), interrupt = class), c("interrupt", "condition"))
  expect_length(reducts(paired(2), method = "all"), 4)
})

test_that("R's own time limit stops a search", {
  skip_if_tortured()
  limited <- function() {
    on.exit(setTimeLimit())
    setTimeLimit(elapsed = 0.5)
    endless()
  }
  expect_error(limited(), gettext("reached elapsed time limit", domain = "R"), fixed = TRUE)
})

test_that("a callback can stop a search, fail, or call the package", {
  expect_warning(found <- endless(progress = function(progress) progress$found == 0), class = "reducta_partial")
  expect_gt(summary(found)$count, 0)
  expect_error(endless(progress = function(progress) stop(errorCondition("no", class = "mine"))), class = "mine")
  expect_error(each_reduct(paired(3), visit = function(reduct) stop("mine"), method = "all"), "mine")
  expect_warning(each_reduct(paired(3), visit = function(reduct) FALSE, method = "all"), class = "reducta_partial")
  judged <- NULL
  judge <- function(reduct) judged <<- c(judged, check_attributes(paired(2), attributes = reduct)$reduct)
  each_reduct(paired(2), visit = judge, method = "all")
  expect_identical(judged, rep(TRUE, 4))
})

test_that("a call without randomness leaves R's generator alone", {
  set.seed(1)
  before <- .Random.seed
  reducts(iris)
  expect_identical(.Random.seed, before)
})
