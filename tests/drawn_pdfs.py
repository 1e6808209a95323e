"""Drawing a PDF line by line."""

FONTS = "".join(
    f"/{key} <</Type /Font /Subtype /Type1 /BaseFont /{name} /Encoding /WinAnsiEncoding>>"
    for key, name in (("R", "Helvetica"), ("B", "Helvetica-Bold"))
)


def text(x, y, words, size=10, font="R", matrix="1 0 0 1"):
    return f"BT /{font} {size} Tf {matrix} {x} {792 - y} Tm <{words.encode('cp1252').hex()}> Tj ET\n"


def heading(y, words="References", x=72):
    return text(x, y, words, 12, "B")


def column(y, lines, x=72, size=10):
    """Lines from this height on. Each leading space indents by 4 points, and an empty line is half a line's gap."""
    drawn = ""
    for line in lines:
        drawn += text(x + 4 * (len(line) - len(line.lstrip())), y, line.strip(), size) if line else ""
        y += 1.2 * size if line else 0.6 * size
    return drawn


def pdf(*pages, links=(), trailer=""):
    notes = "".join(
        f"<</Subtype /Link /Rect [72 {790 - y} 300 {800 - y}] /A <</S /URI /URI ({address})>>>>" for y, address in links
    )
    kids = " ".join(f"{3 + 2 * place} 0 R" for place in range(len(pages)))
    objects = ["<</Type /Catalog /Pages 2 0 R>>", f"<</Type /Pages /Kids [{kids}] /Count {len(pages)}>>"]
    for page in pages:
        objects += [
            f"<</Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents {len(objects) + 2} 0 R"
            f" /Resources <</Font <<{FONTS}>>>> /Annots [{notes}]>>",
            f"<</Length {len(page)}>>\nstream\n{page}\nendstream",
        ]
    body, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table, body = f"{table}{len(body):010} 00000 n \n", f"{body}{number} 0 obj\n{content}\nendobj\n"
    end = f"trailer\n<</Size {len(objects) + 1} /Root 1 0 R {trailer}>>\nstartxref\n{len(body)}\n%%EOF"
    return (body + table + end).encode()
