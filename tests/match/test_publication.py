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
        ("IEEE Trans Pattern Anal Mach Intell", "TPAMI", "", True),
        ("Proc. IEEE/CVF Conf. Comput. Vis. Pattern Recognit.", "CVPR", "", True),
        ("Int Conf Learn Represent", "ICLR", "", True),
        ("Proc. 58th Annu. Meet. Assoc. Comput. Linguist.", "ACL", "", True),
        ("Proc Natl Acad Sci U S A", "Proceedings of the National Academy of Sciences", "", True),
        ("Proc. ICML", "ICML", "", True),
        ("international conference on machine learning. PMLR", "ICML", "", True),
        ("International Conference on Machine Learning ICML 2021. Vienna", "ICML", "", True),
        ("The Twelveth Symposium on Cloud Computing, SoCC 2021, Seattle, WA, USA, November 1-4", "SoCC", "", True),
        ("3rd Conference on Foobar Systems, FooSys 2020, Oslo, Norway, May 1-3, 2020", "FooSys", "", True),
        ("Conf. Foobar Syst.", "2020 3rd Conference on Foobar Systems (FBS)", "", True),
        ("Foobarics", "Foobar.", "", True),
        ("IEEE Softw", "IEEE Software", "", True),
        ("Cell", "Cells", "", False),
        ("Cells", "Cell", "", False),
        ("Gene", "Genetics", "", False),
        ("Sci", "Science", "", False),
        ("Int. Conf. Mach. Learn. Appl.", "ICML", "", False),
        ("Proc. Mach. Learn. Res.", "ICML", "", True),
        ("PMLR 139", "CVPR", "", False),
        ("LNCS, vol. 9908, Springer, Cham", "ECCV (4)", "", True),
        ("Springer", "Foobar Days", "10.1007/978-1", True),
        ("IEEE", "Foobar Days", "10.1007/978-1", False),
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
