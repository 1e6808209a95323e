from leadcheck.match import terms


def test_terms_and_their_expansions():
    assert terms.terms_of("PD 分离、冗余专家、KDA-aware cache; on-disk prefix cache") == [
        "PD",
        "KDA",
        "on-disk prefix cache",
    ]
    assert terms.passage_with("MLA", "It has Multi-head Latent Attention.")
    assert terms.passage_with("multi-token prediction", "The MTP head helps.")
    assert not terms.passage_with("MTP", "We measure the performance of SMTP.")
