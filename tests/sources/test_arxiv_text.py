"""Reading a paper's own text."""

import httpx
from world import answering


def pdf_saying(text):
    stream = f"BT /F1 12 Tf 9 9 Td ({text}) Tj ET"
    font = "/Resources <</Font <</F1 <</Type /Font /Subtype /Type1 /BaseFont /Helvetica>>>>>>"
    objects = [
        "<</Type /Catalog /Pages 2 0 R>>",
        "<</Type /Pages /Kids [3 0 R] /Count 1>>",
        f"<</Type /Page /Parent 2 0 R /Contents 4 0 R {font}>>",
    ]
    body, offsets = "%PDF-1.4\n", ""
    for number, content in enumerate([*objects, f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream"], 1):
        offsets, body = f"{offsets}{len(body):010} 00000 n \n", f"{body}{number} 0 obj\n{content}\nendobj\n"
    body, table = f"{body}xref\n0 5\n0000000000 65535 f \n{offsets}", len(body)
    return f"{body}trailer\n<</Size 5 /Root 1 0 R>>\nstartxref\n{table}\n%%EOF".encode()


def test_a_paper_with_no_html_is_read_from_its_pdf(project, world):
    world.pages["https://arxiv.org/html/2402.02750"] = answering(404)
    world.pages["https://arxiv.org/pdf/2402.02750"] = lambda _: httpx.Response(
        200, content=pdf_saying("We compare with GPTQ here.")
    )
    assert project.judge("KIVI — 2402.02750: GPTQ")["checks"][-1]["quote"] == "We compare with GPTQ here."
