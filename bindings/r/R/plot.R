# Pictures. The library lays out a tree, and R only draws its shapes.

# Draws a layout as large as fits the device, or as the device's text, whichever is smaller.
draw_layout <- function(layout, main) {
  old <- graphics::par(mar = c(0, 0, if (is.null(main)) 0 else 3, 0))
  on.exit(graphics::par(old))
  graphics::plot.new()
  size <- c(layout$width, layout$height)
  natural <- graphics::par("ps") * graphics::par("cex") / 72 / layout$font_size
  inches <- min(graphics::par("pin") / size, natural)
  spare <- (graphics::par("pin") / inches - size) / 2
  graphics::plot.window(c(-spare[1], size[1] + spare[1]), c(size[2] + spare[2], -spare[2]), xaxs = "i", yaxs = "i")
  of <- function(kinds) layout$shapes[layout$shapes$shape %in% kinds, ]
  lines <- of("line")
  boxes <- of("box")
  texts <- of(c("text", "bold"))
  graphics::segments(lines$x0, lines$y0, lines$x1, lines$y1, col = lines$colour)
  graphics::rect(boxes$x0, boxes$y0, boxes$x1, boxes$y1, col = boxes$colour, border = NA)
  # Some devices round to whole points, which would drop the smallest text and let other text outgrow its room.
  points <- max(1, floor(inches * layout$font_size * 72 + 0.01))
  cex <- points / graphics::par("ps") / graphics::par("cex")
  font <- 1 + (texts$shape == "bold")
  graphics::text(texts$x0, texts$y0, texts$text, adj = c(0, 0.4), col = texts$colour, font = font, cex = cex)
  graphics::title(main)
  invisible(layout)
}

# Draws the `n` largest of some shares as bars, and gives them back.
draw_shares <- function(shares, labels, n, caption, info, extra) {
  shown <- utils::head(stats::setNames(shares, labels)[order(-shares)], n)
  if (length(shown) == 0L) fail("argument", "there is nothing to plot")
  names <- encodeString(names(shown))
  margins <- graphics::par("mai")
  margins[2] <- min(max(graphics::strwidth(names, "inches")) + 0.4, 0.7 * graphics::par("fin")[1])
  old <- graphics::par(mai = margins)
  on.exit(graphics::par(old))
  defaults <- list(
    height = rev(shown), names.arg = rev(names), horiz = TRUE, las = 1, xlim = c(0, 1), xlab = caption,
    col = "#0072b2", border = NA, sub = partial_note(info)
  )
  do.call(graphics::barplot, utils::modifyList(defaults, extra))
  invisible(shown)
}

partial_note <- function(info) if (isFALSE(info[["complete"]])) paste("PARTIAL: stopped by the", info[["stop"]])

#' Plot a tree, the attributes of reducts, or a front
#'
#' A tree has its root at the left, and a line for each leaf with its class counts. It shrinks to fit the device, so
#' give a large one a tall device, or write `as_text(x, "svg")` to a file. Reducts show the share of them that hold each
#' attribute. Dynamic reducts show the share of the subtables that have each attribute in their core, or each reduct.
#'
#' @param x A result of [decision_tree()], [reducts()], [dynamic_reducts()] or [tree_front()].
#' @param main A title.
#' @param n The most bars, of which the longest are shown.
#' @param what Whether to show the stability of `"attributes"` or of `"reducts"`.
#' @param ... For bars, arguments of [graphics::barplot()]; for a front, of [graphics::plot.default()].
#' @return Invisibly, what was drawn: a tree's layout, the named shares, or the points of the front.
#' @examples
#' plot(decision_tree(Species ~ ., iris, max_depth = 3))
#' plot(reducts(am ~ cyl + vs + gear + carb + hp, mtcars, method = "all"))
#' plot(dynamic_reducts(am ~ cyl + vs + gear + carb + hp, mtcars, seed = 1), what = "reducts")
#' plot(tree_front(Species ~ ., iris, axes = c("nodes", "errors"), max_depth = 3))
#' @export
plot.reducta_tree <- function(x, main = NULL, ...) {
  draw_layout(checked(.Call(C_tree_layout, model_handle(x, "tree"))), main)
}

#' @rdname plot.reducta_tree
#' @export
plot.reducta_reducts <- function(x, n = 20, ...) {
  info <- attr(x, "info")
  xlab <- paste("Share of", counted(info$count, if (info$method == "clauses") "clause" else "reduct"))
  draw_shares(info$frequency$count / max(info$count, 1), info$frequency$attribute, n, xlab, info, list(...))
}

#' @rdname plot.reducta_tree
#' @export
plot.reducta_dynamic <- function(x, what = c("attributes", "reducts"), n = 20, ...) {
  info <- attr(x, "info")
  xlab <- paste("Share of", counted(info$samples, "subtable"))
  if (match.arg(what) == "attributes") {
    xlab <- paste(xlab, "with it in the core")
    return(draw_shares(info$attributes$stability, info$attributes$attribute, n, xlab, info, list(...)))
  }
  if (is.null(info[["stabilities"]])) fail("argument", "with `cores_only` there are no reducts to plot")
  shown <- utils::head(info$stabilities, n)
  labels <- vapply(shown$attributes, function(names) paste0("{", toString(names), "}"), "")
  draw_shares(shown$stability, labels, n, xlab, info, list(...))
}

#' @rdname plot.reducta_tree
#' @export
plot.reducta_front <- function(x, ...) {
  points <- x$points
  if (nrow(points) == 0L) fail("argument", "the front has no points to plot")
  defaults <- list(
    x = points[[1]], y = points[[2]], xlab = names(points)[1], ylab = names(points)[2], las = 1, pch = 19,
    col = "#0072b2", sub = partial_note(x), panel.first = quote(graphics::lines(points, type = "s", col = "grey60"))
  )
  do.call(graphics::plot.default, utils::modifyList(defaults, list(...)))
  invisible(points)
}
