# Rscript bnlearn.R TASK [FILE.csv] prints the least CPU seconds of the task, then its answer.
# It prints nothing where bnlearn is not installed.
if (!suppressWarnings(require(bnlearn, quietly = TRUE, warn.conflicts = FALSE))) quit()
arguments <- commandArgs(trailingOnly = TRUE)
task <- arguments[1]
if (task == "version") {
  cat(format(packageVersion("bnlearn")), "\n", sep = "")
  quit()
}
data <- read.csv(arguments[2], colClasses = "factor", check.names = FALSE, na.strings = "?")

timed <- function(work, repeats) {
  least <- Inf
  for (i in seq_len(repeats)) least <- min(least, sum(system.time(answer <- work())[1:2]))
  cat(least, "\n")
  answer
}
posteriors <- function(structure) {
  found <- timed(function() predict(bn.fit(structure(), data), data, prob = TRUE), 3)
  t(attr(found, "prob")[, 1:1000])
}

answer <- switch(task,
  naive_bayes = posteriors(function() naive.bayes(data, "y")),
  tan = posteriors(function() tree.bayes(data, "y", root = "x0")),
  hc = arcs(timed(function() hc(data, score = "bic"), 1)),
  tabu = arcs(timed(function() tabu(data, score = "bic"), 1)),
  structural_em = arcs(timed(function() structural.em(data), 1)),
  bootstrap = timed(function() boot.strength(data, R = 20, algorithm = "hc"), 1)
)
write.table(answer, quote = FALSE, row.names = FALSE, col.names = FALSE)
