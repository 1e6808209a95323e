"""An archive of a kind that is not read gets advice that applies to it."""

import bz2
import lzma

import pytest

from leadcheck.errors import LeadcheckError
from leadcheck.reading.inputs import Input
from leadcheck.reading.lead_files import require_leads


@pytest.mark.parametrize("compress", [bz2.compress, lzma.compress])
def test_the_error_says_how_to_pack_it(compress):
    with pytest.raises(LeadcheckError, match=r"^a\.packed: .* pack it as \.zip or \.tar\.gz$"):
        require_leads([Input("a.packed", compress(b"- Zeta")).parsed])
