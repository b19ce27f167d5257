zoo <- function() {
  testthat::skip_if_not_installed("mlbench")
  get(utils::data("Zoo", package = "mlbench", envir = environment()))
}

# A table with far too many reducts to count.
hard <- function() utils::read.csv(testthat::test_path("fixtures", "hard.csv"))

# A table whose 2^pairs reducts take one attribute from each pair.
paired <- function(pairs) discernibility_matrix(diag(pairs) %x% t(c(1, 1)))

# bit64's numbers, from decimal text: the 64 bits of an integer, kept in a double.
integer64 <- function(text) {
  bytes <- function(number) {
    if (is.na(number)) return(c(rep(0, 7), 128))
    value <- numeric(8)
    for (carry in as.integer(strsplit(number, "")[[1]])) {
      for (i in 1:8) {
        carry <- value[i] * 10 + carry
        value[i] <- carry %% 256
        carry <- carry %/% 256
      }
    }
    value
  }
  bits <- readBin(as.raw(unlist(lapply(text, bytes))), "double", length(text), endian = "little")
  structure(bits, class = "integer64")
}

skip_if_tortured <- function() testthat::skip_if(nzchar(Sys.getenv("REDUCTA_TORTURE")), "too many allocations")
