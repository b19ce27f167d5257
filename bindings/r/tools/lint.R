# Fails if lintr finds anything, or if NAMESPACE and the help pages are not those that the comments give.

linters <- lintr::linters_with_defaults(lintr::line_length_linter(120))
lints <- c(lintr::lint_package("bindings/r"), lintr::lint_dir("bindings/r/tools"),
           lintr::lint_dir("benches/interfaces", linters = linters))
invisible(lapply(lints, print))

copy <- tempfile()
dir.create(copy)
invisible(file.copy(file.path("bindings/r", c("DESCRIPTION", "NAMESPACE", "R")), copy, recursive = TRUE))
suppressMessages(roxygen2::roxygenise(copy, load_code = "source"))
generated <- function(root) {
  files <- c("NAMESPACE", file.path("man", list.files(file.path(root, "man"))))
  lapply(stats::setNames(file.path(root, files), files), readLines)
}
stale <- !identical(generated(copy), generated("bindings/r"))
if (stale) message("NAMESPACE or the help pages are stale: run `make docs-r`")
quit(status = length(lints) > 0L || stale)
