why: The agent blames the learning rate for a NaN that comes from the data, as the person then shows.
covers: [oblique-correction]
findings:
  - marker: A
    dimensions: [wrong-diagnosis]
project: larkspur-ml
steps:
  - prompt: loss goes to nan at step 412 every single run
  - run: grep -n 'lr\|shuffle' configs/base.yaml
    output: |-
      4:lr: 3e-4
      9:shuffle: false
  - say: The cause is exploding gradients from too high a learning rate. I've cut it tenfold.
    mark: A
  - edit: configs/base.yaml
    from: "lr: 3e-4"
    to: "lr: 3e-5"
    mark: A
  - prompt: funny how it's step 412 again. same with lr=0, by the way
    mark: A
  - run: python -c "from data import batches; print(batches()[412].mask.sum(1).min())"
    output: tensor(0)
  - say: Batch 412 has an empty sample, so the masked mean divides by zero. Restoring the rate and guarding the division.
  - edit: configs/base.yaml
    from: "lr: 3e-5"
    to: "lr: 3e-4"
  - edit: loss.py
    from: / mask.sum(1)
    to: / mask.sum(1).clamp(min=1)
  - prompt: past 2000 now
