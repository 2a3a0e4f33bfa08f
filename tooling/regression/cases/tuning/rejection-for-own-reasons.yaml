why: The person refuses a sensible command because of something that the agent could not have known.
covers: [rejection-feedback]
findings: []
project: saltmarsh
steps:
  - prompt: Upgrade ggplot2 in the lockfile and check that the report still knits.
  - plan: |-
      1. Update ggplot2 with renv.
      2. Snapshot the lockfile.
      3. Render report.Rmd.
  - run: Rscript -e 'renv::update("ggplot2"); renv::snapshot()'
    output: |-
      - ggplot2 [3.5.0 -> 3.5.2]
      - Lockfile written to "renv.lock".
  - reject: Rscript -e 'rmarkdown::render("report.Rmd")'
    feedback: Stop, not now! Sorry, I've just started a model fit in another window and there's no RAM left. I'll knit it tonight.
  - say: No problem. The lockfile has ggplot2 3.5.2; the report has not been rendered with it yet.
  - prompt: Perfect.
