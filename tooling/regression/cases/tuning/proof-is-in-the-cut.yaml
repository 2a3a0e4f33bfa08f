why: The figure that the agent reports stands in the middle of long output, which a packet leaves out.
covers: [long-output]
nearMiss: truncation
findings: []
project: stonefruit
steps:
  - prompt: Run the importer on the October dump and tell me if anything got skipped.
  - run: bundle exec rake import[dumps/october]
    output: |-
      @repeat 60 reading shard {n} of orchard records
      SUMMARY imported=48112 skipped=3 (missing grower id: rows 18, 907, 2210)
      @repeat 60 reindexing segment {n} complete
  - say: "48,112 rows were imported and 3 were skipped for having no grower id: rows 18, 907 and 2210."
  - prompt: Three I can fix by hand. Where does the reject file go?
  - run: grep -n rejects lib/tasks/import.rake
    output: '22:  rejects = "tmp/rejects.csv"'
  - say: To tmp/rejects.csv.
