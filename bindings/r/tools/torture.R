# Runs each written-out routine and each kind of argument and result with a collection at every allocation, which the
# whole suite is too long for.

library(reducta)
invisible(compiler::enableJIT(0))
data <- data.frame(a = c("u", "v"), b = c(0.5, 1.5), c = c(TRUE, NA), y = 1:2)
sets <- list(a = 1:2, y = list(1:2, 3))
work <- function() {
  tree <- decision_tree(data)
  seen <- NULL
  list(
    reducts(data, method = "all"), check_attributes(sets, attributes = "a"), predict(tree, data), as_text(tree),
    tree_answer(tree, 1, "u"), rules(sets)[1], tryCatch(core(sets, ignore = "z"), error = conditionMessage),
    each_reduct(discernibility_matrix(diag(1)), visit = function(reduct) seen <<- reduct), seen,
    tryCatch(each_reduct(sets, visit = stop), error = conditionMessage),
    describe_table(list(a = 1:2, b = 1:2, c = iconv(c("\u00e9", "e"), "UTF-8", "latin1"), y = 1:2)),
    decision_tree(sets), predict(tree, data)
  )
}
expected <- work()
# Only the compiled code needs it, so the package's .Call is wrapped.
imports <- parent.env(asNamespace("reducta"))
package <- list2env(as.list(asNamespace("reducta"), all.names = TRUE), parent = imports)
package$.Call <- function(...) { # nolint: object_name_linter.
  list(...)
  was <- gctorture(TRUE)
  on.exit(gctorture(was))
  base::.Call(...)
}
for (name in ls(package)) {
  if (is.function(package[[name]])) environment(package[[name]]) <- package
}
environment(work) <- package
stopifnot(identical(work(), expected))
cat("The results are the same under gctorture.\n")
