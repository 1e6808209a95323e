- id: leadcheck
  name: leadcheck gate
  description: Fail on leads that are not verified. Needs no network.
  entry: leadcheck gate
  language: python
  pass_filenames: false
  always_run: true
