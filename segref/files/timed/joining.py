"""From cues to running text: where a space, a new line or nothing goes between them."""

import re
from bisect import bisect_right
from itertools import accumulate, groupby, pairwise

from segref.files.timed.cues import Cue, cue_times, space_between
from segref.files.transcripts import Transcript
from segref.text.language import function_words
from segref.text.stops import after_full_stops

LONGEST_CLAUSE = 400
"""More bytes than this without a stop or comma are text that has no punctuation."""
MOST_CUES = 3
"""In more cues than this without a stop, several capitals are taken to open sentences."""
PAUSE = 2
"""So is a capital after this many seconds of silence."""
LINE = 12
"""The words in a line, where each cue is a single word and there is no punctuation."""

_NEW_SPEAKER = re.compile(r"[-–]\s?[^\W\d]|>>|(?:[\w.'’-]+ ){0,2}[^\W\d]+\d*: ")
_ANY_LABEL = re.compile(r"[^:：]{1,80}(?:: |：)")
_WORD = re.compile(r"\w+")
_WORD_WITHIN = re.compile(r"(?<=[\w,] )\w+")
_UNFINISHED = frozenset(
    "a an the of to in on at by for from with and or but my our your their is was called".split()  # noqa: SIM905
)


def transcript_of(cues: list[Cue]) -> Transcript:
    """Join cues that are in order. A change of voice opens a line with "Name: "."""
    said, opening = _turns(cues)
    starts = list(accumulate((len(words) + 1 for words in said), initial=0))[:-1]
    stops = after_full_stops(" ".join([*said, "End"]))
    by_stops = groupby(range(len(cues)), lambda i: bisect_right(stops, starts[i]))
    stretches = [list(group) for _, group in by_stops]
    unmarked, length = _unmarked_starts(cues, said, stretches, len(stops))
    opening |= unmarked
    is_punctuated = length <= sum(map(len, said)) / 10
    if not is_punctuated:  # then each line is a unit, so each sentence needs one
        said = [_in_lines(words) for words in said]
        opening |= {bisect_right(starts, stop) - 1 for stop in set(stops) & set(starts)}
    gaps = [
        "\n" if i in opening else space_between(*two) for i, two in enumerate(pairwise(said), 1)
    ]
    parts = list(map(str.__add__, said, [*gaps, ""], strict=False))
    offsets = list(accumulate(map(len, parts), initial=0))[:-1]
    return Transcript("".join(parts), is_punctuated, offsets, cue_times(cues))


def _turns(cues: list[Cue]) -> tuple[list[str], set[int]]:
    """Return each cue's words, with any new voice's name, and the cues that open a turn."""
    said = [cue.words for cue in cues]
    is_labelled = sum(bool(_ANY_LABEL.match(words)) for words in said) > len(said) / 2  # as Zoom's
    label = _ANY_LABEL if is_labelled else _NEW_SPEAKER
    opening, voice = {i for i, words in enumerate(said) if label.match(words)}, None
    for i, cue in enumerate(cues):
        if cue.voice not in (None, voice):
            voice, said[i] = cue.voice, f"{cue.voice}: {said[i]}"
            opening.add(i)
    return said, opening


def _unmarked_starts(
    cues: list[Cue], said: list[str], stretches: list[list[int]], n_stops: int
) -> tuple[set[int], int]:
    """Find the cues that open a sentence although no stop says so, in `stretches` between stops.

    Return them, and the length of the stretches that hold any.
    """
    cues_in_a_line = LINE if _are_single_words(said) else 1
    has_stops = n_stops >= len(cues) / cues_in_a_line / 10
    within = {"I", *_WORD_WITHIN.findall("\n".join(said))}
    opening, length = set[int](), 0
    for stretch in stretches:
        capitals = [i for i in stretch if i and _is_odd_capital(said[i - 1], said[i], within)]
        lacks_stops = len(stretch) > MOST_CUES and len(capitals) > 1 and cues_in_a_line == 1
        found = [
            i
            for i in capitals
            if lacks_stops
            or cues[i].start - cues[i - 1].end >= PAUSE
            or _is_common(said[i], within)
        ]
        if not has_stops or _is_unpunctuated([said[i] for i in stretch]):
            found += stretch[::cues_in_a_line]
        opening.update(found)
        length += sum(len(said[i]) for i in stretch) if found else 0
    return opening, length


def _is_unpunctuated(said: list[str]) -> bool:
    clauses = re.split("[,，、،]", " ".join(said[:-1]))
    size = max(len(clause.encode(errors="replace")) for clause in clauses)
    return len(said) > MOST_CUES and size > LONGEST_CLAUSE


def _are_single_words(said: list[str]) -> bool:
    single = sum(" " not in words and len(words.encode(errors="replace")) < 13 for words in said)
    return len(said) > LINE and single > 0.7 * len(said)


def _in_lines(words: str) -> str:
    edges = [0, *after_full_stops(words), len(words)]
    return "\n".join(words[a:b].rstrip() for a, b in pairwise(edges))


def _is_odd_capital(before: str, words: str, within: set[str]) -> bool:
    """Say whether a cue opens with a capital that neither a stop nor a known name explains.

    The words `within` sentences elsewhere show which are names.
    """
    first = _WORD.match(words)
    if not (first and first[0].istitle() and before[-1].isalnum()):
        return False
    return first[0] not in within and before.rpartition(" ")[2].lower() not in _UNFINISHED


def _is_common(words: str, within: set[str]) -> bool:
    """Say whether the first word is known to have no capital of its own."""
    first = _WORD.findall(words)[0].lower()
    return first in within or first in function_words("en")
