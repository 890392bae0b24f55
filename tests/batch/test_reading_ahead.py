"""Short documents are described together, and each gets the result that it would get alone."""

from dataclasses import replace
from random import Random

import pytest

import segref
from segref.methods.auto import reading
from segref.methods.auto.model import shipped_model

SENTENCES = segref.preprocess(segref.sample(name="article")).sentences


def notes(count):
    random = Random(0)
    starts = (random.randrange(len(SENTENCES) - 30) for _ in range(count))
    return ["".join(SENTENCES[start : start + random.randint(1, 30)]) for start in starts]


TEXTS = [
    *notes(60),
    *(segref.sample(name=name) for name in ("article", "meeting")),
    *("", "Title\n\n" + "Bees fly. " * 40, "# Bees\n\nThey fly.\n\n# Wax\n\nIt melts.", SENTENCES),
]


@pytest.mark.parametrize(
    "options", [{}, {"max_size": 90}, {"granularity": 1, "markdown": False, "language": "de"}]
)
def test_results_do_not_depend_on_the_neighbours(options):
    together = segref.segment_many(TEXTS, jobs=1, **options)
    for result, text in zip(together, TEXTS, strict=True):
        alone = segref.segment(text, **options)
        assert (result.boundaries, result.document.language) == (
            alone.boundaries,
            alone.document.language,
        )
        assert [part.confidence for part in result] == pytest.approx([p.confidence for p in alone])


def test_short_texts_are_not_described_again(monkeypatch):
    monkeypatch.setattr(reading, "passages", None)
    assert len(list(segref.segment_many(notes(10), jobs=1))) == 10


def test_another_model_does_not_get_what_was_read_ahead():
    ours = shipped_model()
    other = replace(ours, weights=ours.weights | {"prior": ours.weights["prior"] + 1})
    documents = [segref.preprocess(segref.sample()) for _ in range(2)]
    reading.read_ahead(documents, ours)
    first, second = map(reading.gap_log_odds, documents, (ours, other), strict=True)
    assert second == pytest.approx(first + 1, abs=1e-5)


def test_a_bad_document_fails_alone_and_under_its_own_name():
    first, bad, last = segref.segment_many([TEXTS[0], ["a", 3], TEXTS[1]], jobs=1, errors="yield")
    assert (first.text, bad.name, last.text) == (TEXTS[0], 1, TEXTS[1])
    assert "text[1] must be a str" in str(bad.error)


def test_the_texts_before_a_fault_of_their_source_are_still_given():
    def faulty():
        yield from TEXTS[:3]
        raise OSError("the disk has gone")

    results = segref.segment_many(faulty(), jobs=1)
    assert [next(results).text for _ in range(3)] == TEXTS[:3]
    with pytest.raises(OSError, match="disk"):
        next(results)
