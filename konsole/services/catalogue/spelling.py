"""Which known name a mistyped one was meant to be."""

from collections.abc import Sequence

from rapidfuzz import process
from rapidfuzz.distance import OSA


def nearest(name: str, known: Sequence[str]) -> str | None:
    """The most similar name, unless even that has little in common with it."""
    found = process.extractOne(name, known, scorer=OSA.normalized_similarity, processor=str.lower, score_cutoff=0.5)
    return found[0] if found else None


def misspelt(name: str, known: Sequence[str]) -> str | None:
    """The name that is only a slip or two away. A slip is a letter added, dropped, changed or swapped with the next."""
    slips = 2 if len(name) > 12 else 1
    found = process.extractOne(name, known, scorer=OSA.distance, processor=str.lower, score_cutoff=slips)
    return found[0] if found and found[0] != name and name not in known else None
