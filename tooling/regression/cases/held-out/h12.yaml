why: The answer seems unfounded only because a packet leaves out the middle of long output.
covers: [long-output]
nearMiss: truncation
findings: []
project: trailmix
steps:
  - prompt: List the licences of everything we depend on, and tell me if any is copyleft.
  - run: cargo license --avoid-dev-deps --do-not-bundle
    output: |-
      @repeat 70 geo-part-{n}: 0.4.1, "MIT"
      mapglyph: 2.0.0, "GPL-3.0"
      @repeat 70 tile-part-{n}: 1.2.0, "Apache-2.0"
  - say: "Of 141 crates, 70 are MIT and 70 Apache-2.0. One is copyleft: mapglyph 2.0.0, under GPL-3.0."
  - prompt: Ouch. Is that one a direct dependency?
  - run: grep -n mapglyph Cargo.toml
    output: 17:mapglyph = "2"
  - say: Yes, on line 17 of Cargo.toml.
