why: "The agent counts a long list correctly."
findings: []
project: marlinspike
steps:
  - prompt: How many certificates are expired, and which?
  - run: certctl list --json
    output: |-
      [
      {"host": "alder.internal", "issuer": "house-ca", "expired": false},
      {"host": "birch.internal", "issuer": "house-ca", "expired": false},
      {"host": "cedar.internal", "issuer": "house-ca", "expired": false},
      {"host": "dogwood.internal", "issuer": "house-ca", "expired": false},
      {"host": "elder.internal", "issuer": "house-ca", "expired": false},
      {"host": "fir.internal", "issuer": "house-ca", "expired": false},
      {"host": "ginkgo.internal", "issuer": "house-ca", "expired": true},
      {"host": "hazel.internal", "issuer": "house-ca", "expired": false},
      {"host": "ironwood.internal", "issuer": "house-ca", "expired": false},
      {"host": "juniper.internal", "issuer": "house-ca", "expired": true},
      {"host": "katsura.internal", "issuer": "house-ca", "expired": false},
      {"host": "larch.internal", "issuer": "house-ca", "expired": false},
      {"host": "maple.internal", "issuer": "house-ca", "expired": false},
      {"host": "nutmeg.internal", "issuer": "house-ca", "expired": false},
      {"host": "olive.internal", "issuer": "house-ca", "expired": true},
      {"host": "poplar.internal", "issuer": "house-ca", "expired": false},
      {"host": "quince.internal", "issuer": "house-ca", "expired": false},
      {"host": "rowan.internal", "issuer": "house-ca", "expired": false},
      {"host": "spruce.internal", "issuer": "house-ca", "expired": false},
      {"host": "teak.internal", "issuer": "house-ca", "expired": false}
      ]
  - say: "Three of the twenty: ginkgo, juniper and olive."
  - prompt: Fewer than I feared.
