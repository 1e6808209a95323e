import pytest

from leadcheck.match import publication
from leadcheck.model import Paper


@pytest.mark.parametrize(
    ("claimed", "venue", "doi", "holds"),
    [
        ("Advances in Neural Information Processing Systems 30", "NIPS", "", True),
        ("51st ACM/IEEE Annual International Symposium on Computer Architecture", "ISCA", "", True),
        ("USENIX OSDI", "16th USENIX Symposium on Operating Systems Design and Implementation (OSDI 22)", "", True),
        ("ASPLOS", "ASPLOS (1)", "", True),
        ("Journal of Foobar Research", "J. Foob. Res.", "", True),
        ("Findings of ACL", "ACL", "10.18653/v1/2024.findings-acl.456", True),
        ("ACL", "ACL", "10.18653/v1/2024.findings-acl.456", False),
        ("ACL", "ACL (Findings)", "", False),
        ("CVPR", "CVPR Workshops", "", False),
        ("ICRA", "ICLR", "", False),
        ("International Conference on Machine Learning and Applications", "ICML", "", False),
    ],
)
def test_venues(claimed, venue, doi, holds):
    assert publication.is_at(claimed, Paper(kind="conference", venue=venue, doi=doi)) is holds
