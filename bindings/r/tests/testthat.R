library(testthat)
library(reducta)

test_check("reducta")
