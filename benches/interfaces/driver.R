# `driver FILE ROWS VERB [OPTION=VALUE]...`, in R. run.py says what a driver does.

library(reducta)
words <- commandArgs(trailingOnly = TRUE)
rows <- as.integer(words[2L])
file <- file(words[1L], "rb")
cells <- lapply(seq_len(file.size(words[1L]) / 4 / rows), function(column) readBin(file, "integer", rows))
close(file)
data <- list2DF(stats::setNames(cells, paste0("a", seq_along(cells))))
settings <- stats::setNames(as.list(sub(".*=", "", words[-(1:3)])), sub("=.*", "", words[-(1:3)]))
if (words[3L] %in% c("dynamic", "fit", "validate")) settings$seed <- 0

model <- if (words[3L] == "predict") reducta(data, max_rules = 20, seed = 0)
verb <- switch(words[3L],
  describe = describe_table, dynamic = dynamic_reducts, tree = decision_tree, fit = reducta, validate = validate_model,
  predict = function(data, ...) predict(model, data, type = "frame", ...),
  match.fun(words[3L])
)
for (round in 1:3) {
  gc()
  start <- Sys.time()
  do.call(verb, c(list(quote(data)), settings))
  cat(as.double(Sys.time() - start, units = "secs"), "\n")
}
