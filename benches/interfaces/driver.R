# `driver FILE ROWS CELLS VERB [OPTION=VALUE]...`, in R. run.py says what a driver does.

library(reducta)
words <- commandArgs(trailingOnly = TRUE)

load_table <- function(path, rows, kind) {
  file <- file(path, "rb")
  on.exit(close(file))
  cells <- lapply(seq_len(file.size(path) / 4 / rows), function(column) readBin(file, "integer", rows))
  labels <- paste0("v", 0:max(vapply(cells, max, 0L)))
  convert <- switch(kind,
    integers = identity, doubles = as.double, text = function(x) labels[x + 1L],
    codes = function(x) structure(x + 1L, levels = labels, class = "factor")
  )
  list2DF(stats::setNames(lapply(cells, convert), paste0("a", seq_along(cells))))
}

data <- if (words[3L] == "problem") problem(words[1L]) else load_table(words[1L], as.integer(words[2L]), words[3L])
settings <- stats::setNames(as.list(sub(".*=", "", words[-(1:4)])), sub("=.*", "", words[-(1:4)]))
if (words[4L] %in% c("dynamic", "fit", "validate")) settings$seed <- 0

model <- if (words[4L] == "predict") reducta(data, max_rules = 20, seed = 0)
verb <- switch(words[4L],
  describe = describe_table, dynamic = dynamic_reducts, tree = decision_tree, fit = reducta, validate = validate_model,
  count = count_trees, front = tree_front, proof = proof_tree,
  predict = function(data, ...) predict(model, data, type = "frame", ...),
  match.fun(words[4L])
)
times <- numeric()
while (length(times) < 5L && sum(times) < 1) {
  gc()
  start <- Sys.time()
  do.call(verb, c(list(quote(data)), settings))
  times <- c(times, as.double(Sys.time() - start, units = "secs"))
}
cat(times, "\n")
