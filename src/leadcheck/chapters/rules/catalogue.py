"""Every rule that a chapter is held to. docs/chapters.md says what each proves."""

from leadcheck.model import Level

# Each rule's level and remedy. A rule that warns is a heuristic. A word in braces stands for that command.
RULES = {
    "source-not-verified": (Level.ERROR, "Add it to a lead file and run `{verify}`."),
    "link-not-verified": (Level.WARNING, "If the page is a source, add it to a lead file."),
    "wrong-name": (Level.ERROR, "Use the verified name, correct the link, or add the name as a lead."),
    "non-canonical-link": (Level.ERROR, "`{fix}` rewrites it."),
    "rejected-source": (Level.ERROR, "Drop it, or correct or accept its lead."),
    "figure-not-in-source": (Level.ERROR, "Correct the figure, or cite the source that has it."),
    "figure-only-in-readme": (Level.ERROR, "Credit the figure to the repo, not the paper."),
    "figure-unchecked": (
        Level.ERROR,
        "Run `{verify}` with a network, attach your own PDF with `{attach}`, or waive it.",
    ),
    "figure-in-source": (Level.NOTE, ""),
    "figure-misread": (Level.WARNING, "Compare the sentence with the source's words, and correct it or waive it."),
    "figure-without-source": (Level.WARNING, "Cite its source, or label it as modelled or assumed."),
    "unsourced-measurement": (Level.WARNING, "Cite the measurement, or don't call it one."),
    "figure-without-bounds": (Level.WARNING, "State them in the same paragraph or table."),
    "quote-not-in-source": (Level.ERROR, "Quote the source's own words, or drop the quotation marks."),
    "quote-in-source": (Level.NOTE, ""),
    "quote-unchecked": (Level.NOTE, ""),
    "wrong-attribution": (Level.ERROR, "Correct the sentence, or cite the work that it means."),
    "attribution-unchecked": (Level.NOTE, ""),
    "formula-without-source": (Level.WARNING, "Cite its source beside it, or say that it is derived."),
    "text-not-read": (Level.WARNING, "Correct the path, or put the file in the project."),
    "references-not-cited": (Level.WARNING, "Cite the entries as [1], by author and year, by key or by link."),
    "missing-aspect": (Level.WARNING, "Cover it, or change [doc] in leadcheck.toml."),
    "mixed-topics": (Level.WARNING, "Move one of them to another chapter."),
    "caution": (Level.WARNING, "Check that the text does not do this."),
    "misconception": (Level.WARNING, "Correct the sentence, or say that the belief is wrong."),
    "waiver-without-reason": (Level.ERROR, "Write the reason after the rule's name and a colon."),
}
