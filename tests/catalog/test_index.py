"""Opening a catalog's file."""

from contextlib import closing

import pytest

from leadcheck.catalog.index import Contents, Index
from leadcheck.errors import LeadcheckError


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("c.jsonl", "", "is damaged"),
        ("c.jsonl", '{"catalog": {}}\n{broken\n', "is damaged"),
        ("c.jsonl", '{"catalog": {"format": 99}}\n', "newer leadcheck"),
        ("c.jsonl", None, "can't be read"),
        ("c.db", "not a database", "is damaged"),
    ],
)
def test_a_catalog_that_cannot_be_opened_says_why(tmp_path, name, content, message):
    if content is not None:
        (tmp_path / name).write_text(content)
    with pytest.raises(LeadcheckError, match=message):
        Index.open(tmp_path / name)


def test_a_catalogs_source_is_typed_and_an_unknown_one_still_opens(tmp_path):
    def source_of(word):
        (tmp_path / "c.jsonl").write_text(f'{{"catalog": {{"source": "{word}"}}}}\n')
        with closing(Index.open(tmp_path / "c.jsonl")) as index:
            return index.about.source

    assert source_of("dblp") is Contents.DBLP
    assert source_of("our-library") == "our-library"
