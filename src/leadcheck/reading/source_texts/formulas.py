"""A formula as the plain text that a reader sees."""

from __future__ import annotations

from typing import Any

from leadcheck.text.patterns import lazy

_SOURCE_ONLY = ("annotation", "annotation-xml", "mphantom")
_JOINTS = {"mfrac": "/", "msub": "_", "munder": "_", "msup": "^", "mtr": " ", "mtable": "; "}
# A raised sign that reads as well on the line. Matches "†"; does not match "2".
_RAISED_SIGN = lazy(r"[^\w−-]*")
# Matches "\\times" and "\\%"; does not match "\\timestep".
_TEX_SIGN = lazy(r"\\(times|sim|approx|pm|leq?|geq?|cdot|mu|uparrow|downarrow|%)(?![a-zA-Z])")
_TEX_SIGNS = {
    "times": "×", "sim": "~", "approx": "≈", "pm": "±", "le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "cdot": "·",
    "mu": "μ", "uparrow": "↑", "downarrow": "↓", "%": "%",
}  # fmt: skip
# What only sets the type or the spacing. Matches "\\mathbf", "{" and "\\,"; does not match "\\alpha".
_TEX_LOOK = lazy(r"\\(?:math|text)(?:bf|rm|it|sf|tt)?\b|\\(?:bm|boldsymbol|displaystyle)\b|\\[,;!]|[{}$]")
# A formula within a line of Markdown. Matches "$2\\times$"; does not match "$5 or $6".
_INLINE_TEX = lazy(r"\$[^$\\]{0,80}\\[^$]{1,80}\$")


def plain_formula(formula: Any) -> str:
    """The text of a <math> element, without its annotations."""
    has_markup = any(isinstance(child.tag, str) for child in formula)
    return (_shown(formula) if has_markup else "") or _plain_tex(formula.get("alttext") or formula.text_content())


def with_plain_formulas(text: str) -> str:
    """A text with what each formula between dollar signs shows."""
    return _INLINE_TEX.sub(lambda formula: _plain_tex(formula[0]), text) if "$" in text else text


def _plain_tex(tex: str) -> str:
    return _TEX_LOOK.sub("", _TEX_SIGN.sub(lambda sign: _TEX_SIGNS[sign[1]], tex))


def _shown(element: Any) -> str:
    children = [child for child in element if isinstance(child.tag, str) and child.tag not in _SOURCE_ONLY]
    if element.tag == "mspace":
        return " "
    if not len(element):
        return str(element.text or "")
    parts = [_shown(child) for child in (children[:1] if element.tag == "semantics" else children)]
    if element.tag == "msubsup" and len(parts) == 3:
        return f"{parts[0]}_{parts[1]}^{parts[2]}"
    if element.tag == "msup" and parts and _RAISED_SIGN.fullmatch(parts[-1]):
        return "".join(parts)
    return ("√" if element.tag == "msqrt" else "") + _JOINTS.get(element.tag, "").join(parts)
