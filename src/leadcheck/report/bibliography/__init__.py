"""The formats of `export`. Each is a module with `render(works)`."""

from leadcheck.report.bibliography import bibtex, csl_json, spreadsheet

FORMATS = {"bibtex": bibtex.render, "csl-json": csl_json.render, "csv": spreadsheet.render}
