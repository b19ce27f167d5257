options(reducta.threads = 2)

# With REDUCTA_TORTURE=N, R collects garbage at every Nth allocation during the package's guarded calls. That covers
# the C code, and spares testthat itself.
if (nzchar(Sys.getenv("REDUCTA_TORTURE"))) {
  invisible(compiler::enableJIT(0))
  checked <- reducta:::checked
  tortured <- function(outcome) {
    was <- gctorture2(as.integer(Sys.getenv("REDUCTA_TORTURE")))
    on.exit(gctorture2(was))
    force(outcome)
    gctorture2(was)
    checked(outcome)
  }
  utils::assignInNamespace("checked", tortured, "reducta")
}
