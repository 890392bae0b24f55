import numpy as np
import pytest

import segref
from segref.methods.auto.layout import NO_HEADING, heading_levels, layout_of, running_text
from segref.methods.auto.levels import UNMARKED, for_length, probability, with_headings

SENTENCES = [sentence.strip() for sentence in segref.preprocess(segref.sample()).sentences]


def test_lines_and_paragraphs_are_found_however_indented():
    text = "Bees fly. They sting.\nWax melts.\n\nRain falls. It stops."
    for each in text, text.replace("\n", "\r\n  "):
        blank, new, *_ = layout_of(segref.preprocess(each))
        assert (blank.tolist(), new.tolist()) == ([0, 0, 0, 1, 0], [0, 0, 1, 0, 0])


@pytest.mark.parametrize("between", ["\n", "\n\n"])
def test_a_break_at_every_gap_says_nothing(between):
    plain, broken = (segref.segment(gap.join(SENTENCES)).analysis for gap in (" ", between))
    assert broken.probabilities == pytest.approx(plain.probabilities)


def test_a_paragraph_break_draws_a_nearby_boundary():
    plain = segref.segment(" ".join(SENTENCES)).analysis.probabilities
    broken = segref.segment(" ".join(SENTENCES[:8]) + "\n\n" + " ".join(SENTENCES[8:]))
    assert broken.analysis.probabilities[7] > 2 * plain[7]


def test_each_gap_has_the_level_of_its_highest_heading():
    text = "# Bees\n\nThey fly. Far.\n\n## Wax\n\n### Use\n\nIt melts.\n\n### Candles\n\nThey burn."
    assert heading_levels(segref.preprocess(text)).tolist() == [NO_HEADING, 2, 3]


def test_a_plain_heading_is_cut_before_and_never_after():
    parts = [SENTENCES[:7], ["Bees"], SENTENCES[7:14], ["Bread"], SENTENCES[14:21]]
    text = "\n\n".join(map(" ".join, parts))
    assert [part.text.split("\n")[0] for part in segref.segment(text)][1:] == ["Bees", "Bread"]


def headed(levels, size=2):
    """Return Markdown whose headings, of these levels, ignore where the topics change."""
    bodies = [" ".join(SENTENCES[i : i + size]) for i in range(0, len(SENTENCES), size)]
    pairs = zip(levels, bodies, strict=False)
    return "".join(f"{'#' * level} Level {level}\n\n{body}\n\n" for level, body in pairs)


def opening_levels(result):
    return [len(part.text) - len(part.text.lstrip("#")) for part in result]


LEVELS = [1, 2, 3, 3, 2, 3, 4, 4, 2, 3]


def test_cuts_follow_the_headings_level_by_level():
    text = headed(LEVELS)
    assert opening_levels(segref.segment(text)) == LEVELS
    for count in range(1, len(LEVELS)):
        found = opening_levels(segref.segment(text, n_segments=count))
        assert sorted(found) == sorted(LEVELS)[:count]


def test_a_level_of_tiny_sections_is_left_whole():
    text = headed([1, 2, 2], size=4) + "".join(f"### No. {i}\n\nFixed.\n\n" for i in range(30))
    assert opening_levels(segref.segment(text)) == [1, 2, 2]


def test_a_title_alone_hides_no_change_of_topic():
    assert len(segref.segment("# The island\n\n" + segref.sample(paragraphs=True))) == 4


def test_an_outline_has_the_levels_of_the_headings():
    for levels in 2, 3:
        found = [opening_levels(each) for each in segref.outline(headed(LEVELS), levels)]
        assert found == [[x for x in LEVELS if x <= depth] for depth in range(2, 2 + levels)]
    coarse, middle, fine = segref.outline(headed([1, 2, 2, 2], size=7))
    assert opening_levels(coarse) == [1, 2, 2, 2]
    assert set(coarse.cuts) <= set(middle.cuts) < set(fine.cuts)


def test_only_a_short_section_s_silence_counts_against_a_cut():
    levels, places = np.array([7, 2, 7, 2, 7]), np.array([0, 50, 100, 1000, 3100, 4000, 20_000])
    found = with_headings(np.zeros(5), levels, places, trusts_sections=True)
    assert found[::2] == pytest.approx([-UNMARKED, -UNMARKED / 2, 0])


@pytest.mark.parametrize(("words", "expected"), [(1000, 0.8), (2400, 0.5), (10**6, 0.2)])
def test_a_longer_text_discounts_a_minor_boundary_more(words, expected):
    assert probability(for_length(np.log([4]), np.array([0.25]), words)) == pytest.approx(expected)


@pytest.mark.parametrize("at", [1, 5, 27])
def test_one_stray_break_hides_no_change_of_topic(at):
    text = " ".join(SENTENCES[:at]) + "\n\n" + " ".join(SENTENCES[at:])
    assert {7, 21} <= set(segref.segment(text).cuts.tolist())


@pytest.mark.parametrize(
    ("sizes", "running"),
    [([7, 7, 7], 0), ([16, 7, 7], 16), ([16, 15, 15], 0), ([51, 50, 50, 9], 51), ([99], 0)],
)
def test_running_text_is_what_lacks_the_breaks_of_the_rest(sizes, running):
    text = "\n\n".join("Bees fly. " * size for size in sizes)
    found = running_text(layout_of(segref.preprocess(text)))
    assert (0 if found is None else found.sum()) == running
