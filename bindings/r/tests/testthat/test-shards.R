test_that("two future workers find what one process does", {
  skip_if_not_installed("future.apply")
  skip_if_tortured()
  before <- future::plan(future::multisession, workers = 2)
  on.exit(future::plan(before))
  workers <- NULL
  spread <- function(shards, job) {
    done <- future.apply::future_lapply(shards, function(shard, job) list(Sys.getpid(), job(shard)), job)
    workers <<- unique(vapply(done, `[[`, 0L, 1L))
    lapply(done, `[[`, 2L)
  }
  data <- hard()[c(1:22, ncol(hard()))]
  expect_identical(sharded_reducts(data, method = "all", shards = 8, lapply = spread), reducts(data, method = "all"))
  expect_length(setdiff(workers, Sys.getpid()), 2L)

  animals <- zoo()
  set.seed(1)
  found <- sharded_dynamic_reducts(type ~ ., animals, lambda = 0.6, shards = 5, lapply = future.apply::future_lapply)
  set.seed(1)
  expect_identical(found, dynamic_reducts(type ~ ., animals, lambda = 0.6))
})

test_that("a worker gets the columns, and nothing else of the caller", {
  ballast <- numeric(1e6)
  size <- NULL
  measure <- function(shards, job) {
    size <<- length(serialize(job, NULL))
    lapply(shards, job)
  }
  found <- sharded_reducts(am ~ cyl + log(hp) + gear, mtcars, method = "all-shortest", shards = 2, lapply = measure)
  expect_identical(found, reducts(am ~ cyl + log(hp) + gear, mtcars, method = "all-shortest"))
  expect_lt(size, length(ballast))
})

test_that("shards of a job array merge in any order, and only if all are there", {
  parts <- lapply(c("3/3", "1/3", "2/3"), function(shard) reducts_shard(paired(4), method = "all", shard = shard))
  expect_length(merge_reducts(parts), 16L)
  expect_error(merge_reducts(parts[-1]), "shard 3/3 is missing", class = "reducta_error_data")
  expect_error(merge_reducts(c(parts, parts[2])), "shard 1/3 is repeated")
  expect_error(merge_dynamic(parts), "not of `dynamic`")
  expect_error(sharded_reducts(paired(4), shards = 2), "`method`", class = "reducta_error_option")
  expect_error(sharded_reducts(paired(4), method = "all", shards = 0.5), "`shards`")
  parts <- vapply(c("1/2", "2/2"), function(shard) dynamic_shard(iris, samples = 4, shard = shard), "")
  expect_identical(merge_dynamic(parts), dynamic_reducts(iris, samples = 4, seed = 0))
})
