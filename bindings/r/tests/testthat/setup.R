options(reducta.threads = 2)

# With REDUCTA_TORTURE set, R collects garbage at every allocation during each of the package's guarded calls. That
# covers the C code, and spares testthat itself, which would take days.
if (nzchar(Sys.getenv("REDUCTA_TORTURE"))) {
  invisible(compiler::enableJIT(0))
  checked <- reducta:::checked
  tortured <- function(outcome) {
    was <- gctorture(TRUE)
    on.exit(gctorture(was))
    force(outcome)
    gctorture(was)
    checked(outcome)
  }
  utils::assignInNamespace("checked", tortured, "reducta")
}
