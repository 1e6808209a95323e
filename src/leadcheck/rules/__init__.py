"""The inquiry for each kind of lead. An inquiry asks questions and draws conclusions, and does no I/O.

Start at `judge`. It has `routing` pick one of the `by_*` modules, each of which handles one kind of lead. The other
modules hold the steps that those share.

A function changes the `Case` that it is given only if its name starts with `check_` or `add_`. A `check_` function
weighs some evidence and adds what follows from it; an `add_` function writes down what is already decided.

A source that did not answer never counts as having said no. A step that can meet such a source returns its result
together with `missing`, the answers that did not come. Where `missing` is not empty, the result may be incomplete.
"""
