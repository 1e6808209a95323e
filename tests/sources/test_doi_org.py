"""doi.org's proof that a DOI exists, whatever its publisher then does."""

import httpx
import pytest
from world import FAULTS

from leadcheck.sources import doi_org
from leadcheck.sources.protocol import Unreachable


@pytest.fixture(autouse=True)
def known_to_doi_org(world):
    def serve(request):
        if request.url.path.startswith("/api/handles/"):
            return httpx.Response(200, json={"responseCode": 100 if "none" in request.url.path else 1})
        return httpx.Response(302, headers={"Location": "https://press.example/?via=doi.org"})

    world.faults["doi.org"] = serve


@pytest.mark.parametrize("fault", ["403", "406", "wall"])
def test_a_publishers_refusal_leaves_the_doi_in_existence(live_fetcher, world, fault):
    world.faults["press"] = FAULTS[fault]
    assert doi_org.by_handle(live_fetcher, "10.1000/zeta").record.doi == "10.1000/zeta"


def test_a_publishers_outage_does_not_count_against_doi_org(live_fetcher, world):
    world.faults["press"] = FAULTS["down"]
    with pytest.raises(Unreachable):
        doi_org.by_handle(live_fetcher, "10.1000/zeta")
    assert doi_org.by_handle(live_fetcher, "10.1000/none").is_exhaustive
