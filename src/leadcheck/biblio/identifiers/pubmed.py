"""The identifiers of PubMed and of PubMed Central."""

from leadcheck.biblio.identifiers.scheme import Scheme

PMID = Scheme("pmid", lambda value: f"https://pubmed.ncbi.nlm.nih.gov/{value}/")
PMCID = Scheme("pmcid", lambda value: f"https://pmc.ncbi.nlm.nih.gov/articles/{value}/")
