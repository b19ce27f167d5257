# Calling the library: statuses become conditions, and named arguments become options.

# What the package keeps between calls. None of it changes a result.
cache <- list2env(list(newest = list()), parent = emptyenv())

# The kinds of error, in the order of the C API's statuses from 2.
error_kinds <- c("argument", "option", "data", "io", "too_large", "memory", "stopped", "internal")

fail <- function(kind, ...) {
  stop(errorCondition(paste0(...), class = c(paste0("reducta_error_", kind), "reducta_error")))
}

# The value of a routine that can fail or be partial.
checked <- function(outcome) {
  status <- outcome[[1L]]
  if (status > 1L) fail(error_kinds[status - 1L], outcome[[2L]])
  if (status == 1L) {
    message <- "a limit stopped the search, so the result is partial; summary() says which limit"
    warning(warningCondition(message, class = "reducta_partial"))
  }
  outcome[[2L]]
}

# Gives a handle to `use`, and frees it afterwards: R's collector cannot see how much memory it holds.
using <- function(handle, use) {
  force(handle)
  on.exit(.Call(C_handle_release, handle))
  use(handle)
}

# Text in UTF-8. `where` names it in the error for bytes that are no text, which R would otherwise rewrite.
utf8 <- function(text, where) {
  bytes <- Encoding(text) == "bytes"
  if (any(bytes)) Encoding(text[bytes]) <- "UTF-8"
  valid <- validEnc(text)
  if (!all(valid)) {
    shown <- iconv(text[!valid][1L], "UTF-8", "UTF-8", sub = "byte")
    fail("data", where, ": `", shown, "` is not valid text; declare its encoding with Encoding() or iconv()")
  }
  enc2utf8(text)
}

# Values as the labels that a column of them has. Numbers keep every digit.
spell <- function(x) {
  if (is_time(x)) x <- time_numbers(x)
  if (!is.double(x) || inherits(x, "integer64")) return(as.character(x))
  x <- as.vector(unclass(x)) + 0
  text <- sprintf("%.15g", x)
  longer <- which(suppressWarnings(as.numeric(text)) != x | abs(x) >= 1e15)
  text[longer] <- sprintf("%.17g", x[longer])
  replace(text, is.na(x), NA)
}

# Cuts, as the items of their option, from a named list of numbers or a result of cuts().
spell_cuts <- function(cuts) {
  if (is.data.frame(cuts) && identical(names(cuts), c("attribute", "cut"))) cuts <- split(cuts$cut, cuts$attribute)
  if (is.character(cuts) || length(cuts) == 0L) return(as.character(unlist(cuts)))
  if (is.null(names(cuts))) fail("option", "`cuts` must be a named list, such as list(length = c(2.45, 4.75))")
  paste0(names(cuts), "=", vapply(cuts, function(at) paste(spell(at[!is.na(at)]), collapse = " "), ""))
}

# Costs that have names, as the items of their option.
spell_costs <- function(costs) {
  if (is.numeric(costs) && !is.null(names(costs))) paste0(names(costs), "=", spell(costs)) else costs
}

option_vector <- function(name, value) {
  if (is.list(value) && all(lengths(value) == 1L)) value <- unlist(as.list(value))
  if (!is.atomic(value) || anyNA(value)) fail("option", "`", name, "` must be a vector without NA")
  value
}

option_items <- function(name, value) {
  if (name == "cuts") value <- spell_cuts(value)
  value <- option_vector(name, value)
  if (name == "costs") value <- spell_costs(value)
  if (inherits(value, "difftime")) value <- as.double(value, units = "secs")
  items <- if (is.logical(value) && name != "concludes") tolower(value) else spell(value)
  utf8(items, paste0("`", name, "`"))
}

# Named arguments without those that are NULL, named as in the table of options.
named_arguments <- function(arguments) {
  if (length(arguments) > 0L && (is.null(names(arguments)) || !all(nzchar(names(arguments))))) {
    fail("option", "every option must be named, as in method = \"all\"")
  }
  names(arguments) <- chartr("._", "--", as.character(names(arguments)))
  repeated <- names(arguments)[duplicated(names(arguments))]
  if (length(repeated) > 0L) fail("option", "`", repeated[1L], "` is given twice")
  arguments[!vapply(arguments, is.null, NA)]
}

# A handle with the options for `call`. One that takes a seed gets it from R's generator, unless it is given.
make_options <- function(arguments, call) {
  arguments <- named_arguments(arguments)
  if (is.null(arguments[["threads"]])) arguments[["threads"]] <- getOption("reducta.threads")
  if (is.null(arguments[["seed"]]) && "seed" %in% reducta_options(call)$name) {
    arguments[["seed"]] <- sample.int(.Machine$integer.max, 1L)
  }
  progress <- arguments[["progress"]]
  if (!is.null(progress) && !is.function(progress)) fail("option", "`progress` must be a function")
  options <- structure(.Call(C_new_options), progress = progress)
  for (name in setdiff(names(arguments), "progress")) {
    checked(.Call(C_set_option, options, name, option_items(name, arguments[[name]])))
  }
  options
}

#' The options of every function
#'
#' Options are named arguments, as in `reducts(type ~ ., Zoo, method = "all", max_length = 6)`. One that is unknown,
#' or that does not apply, is an error. `NULL` leaves an option at its default.
#'
#' Every function that takes a table takes the options of the call `"table"`, and these:
#'
#' * `time_limit`, in seconds, and `memory_limit`, in megabytes. Reaching one gives the best result so far, with a
#'   warning of class `reducta_partial`.
#' * `threads`, by default `getOption("reducta.threads")`, or else one for each processor.
#' * `progress`, a function that gets a list of `phase`, `seconds`, `fraction`, `found`, `lower_bound` and
#'   `upper_bound` about twenty times a second. It stops the search by returning `FALSE`.
#'
#' @param call The name of a call, such as `"table"`, `"reducts"`, `"rules"` or `"tree"`, to list only its options.
#' @return A data frame of `name`, `values`, `default`, `calls` and `help`.
#' @examples
#' reducta_options("reducts")[c("name", "default")]
#' @export
reducta_options <- function(call = NULL) {
  if (is.null(cache$options)) {
    options <- checked(.Call(C_options_describe))
    options$name <- chartr("-", "_", options$name)
    cache$options <- options
  }
  if (is.null(call)) return(cache$options)
  applies <- function(calls) length(calls) == 0L || any(call %in% calls)
  cache$options[vapply(cache$options$calls, applies, NA), ]
}

.onLoad <- function(libname, pkgname) {
  linked <- .Call(C_library_version)
  if (linked != getNamespaceVersion(pkgname)) {
    stop("reducta was linked with version ", linked, " of its library; install it again without REDUCTA_LIB")
  }
}
