# bench.R PROGRAM [TYPE...]: times a greedy reduct of a data frame with 1,000,000 rows and 50 columns, beside the same
# call in PROGRAM, which is bench.rs. Each figure is the least of three runs.

library(reducta)
arguments <- commandArgs(trailingOnly = TRUE)
rows <- 1000000L
labels <- c("north", "east", "south", "west")
types <- list(
  integer = identity,
  double = as.double,
  factor = function(x) structure(x + 1L, levels = labels, class = "factor"),
  character = function(x) labels[x + 1L]
)

set.seed(1)
cells <- replicate(49L, as.integer(stats::runif(rows, 0, 4)), simplify = FALSE)
cells[[50L]] <- (cells[[1L]] + cells[[2L]] * cells[[3L]] + (cells[[4L]] > cells[[5L]])) %% 4L
names(cells) <- paste0("a", seq_along(cells))
file <- tempfile()
writeBin(unlist(lapply(cells, as.raw), use.names = FALSE), file)

for (type in if (length(arguments) > 1L) arguments[-1L] else names(types)) {
  data <- list2DF(lapply(cells, types[[type]]))
  seconds <- Inf
  for (run in 1:3) seconds <- min(seconds, system.time(found <- reducts(a50 ~ ., data))[["elapsed"]])
  rm(data)
  rust <- scan(text = system2(arguments[1L], c(file, rows, type), stdout = TRUE), quiet = TRUE)
  stopifnot(lengths(found) == rust[2L])
  cat(sprintf("%-10s R %.3f s   Rust %.3f s   ratio %.2f\n", type, seconds, rust[1L], seconds / rust[1L]))
}
