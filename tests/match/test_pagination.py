import pytest

from leadcheck.match.pagination import is_same_pages, is_same_volume


@pytest.mark.parametrize(
    ("claimed", "found", "is_same"),
    [
        ("770--778", "770-778", True),
        ("770-8", "770-778", True),
        ("770", "770-778", True),
        ("12:1-12:25", "1-25", True),
        ("e1001", "e1001", True),
        ("770-9", "770-778", False),
        ("771-778", "770-778", False),
        ("xii", "770-778", False),
    ],
)
def test_pages(claimed, found, is_same):
    assert is_same_pages(claimed, found) is is_same


@pytest.mark.parametrize(("claimed", "is_same"), [("42", True), ("42(2)", True), ("4", False)])
def test_volumes(claimed, is_same):
    assert is_same_volume(claimed, "42") is is_same
