"""Other people's files, which lie beside the checkout and never enter it."""

import json
from pathlib import Path

import pytest

CORPUS = Path(__file__).resolve().parents[2] / "shared" / "corpus"

needs_corpus = pytest.mark.skipif(not CORPUS.is_dir(), reason="../shared/corpus is absent")


def expected(folder):
    """The expected values by file name, or none where the corpus is absent."""
    path = CORPUS / folder / "expected.json"
    return json.loads(path.read_text("utf-8")) if path.exists() else {}
