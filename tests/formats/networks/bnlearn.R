# Rscript bnlearn.R FILE... prints a line for each cell of each table that bnlearn finds in them:
# the file, the node, the probability, and the states of the node and of its parents.
if (!suppressWarnings(require(bnlearn, quietly = TRUE, warn.conflicts = FALSE))) quit(status = 3)
for (path in commandArgs(trailingOnly = TRUE)) try({
  network <- if (endsWith(path, ".bif")) read.bif(path) else read.net(path)
  for (node in network) {
    states <- expand.grid(dimnames(node$prob), stringsAsFactors = FALSE)
    cells <- list(basename(path), node$node, sprintf("%.12f", node$prob))
    writeLines(do.call(paste, c(cells, unname(states), sep = "\t")))
  }
})
