"""The JSON of Whisper and its relatives: a list of words or phrases, each with its times."""

import json
import math
import re
from itertools import pairwise
from typing import Any

from segref.files.timed.cues import Cue, seconds
from segref.files.timed.joining import transcript_of
from segref.files.transcripts import Transcript
from segref.text.stops import STOPS

_LISTS = ("speakers", "segments", "transcription", "chunks", "words")
"""Where the programs put the list. If several are there, the first says the most."""
_TEXTS = ("text", "body", "word")
_OPENING = re.compile(r'\s*+(?:\[\s*+)?\{\s*+"')
_STAMP = re.compile(r"\d{1,9}(?:[:.,]\d{1,9}){0,3}")

Item = dict[str, Any]


def looks_like_whisper(text: str) -> bool:
    """Say whether the text is one JSON value that holds timed words."""
    try:
        return bool(_OPENING.match(text) and _items(json.loads(text)))
    except ValueError, RecursionError:
        return False


def read_whisper(text: str) -> Transcript:
    """Return the transcript in the JSON of Whisper, WhisperX, whisper.cpp or Transformers.

    >>> read_whisper('{"chunks": [{"timestamp": [0, 2.5], "text": " Bees fly."}]}').times
    [(0.0, 2.5)]
    """
    try:
        items = _items(json.loads(text))
    except (ValueError, RecursionError) as error:
        raise ValueError(f"this is not valid JSON: {error}") from None
    if not items:
        raise ValueError("this JSON has no list of segments with a text and times")
    items = [sentence for item in items for sentence in _sentences(item)]
    # Whisper puts a space before each word, so a piece without one goes on with the last word.
    marks_words = sum(_text(item).startswith(" ") for item in items) > len(items) / 2
    cues: list[Cue] = []
    for item in items:
        start, end = _times(item)
        if start is None:  # an aligner gives none for words that it cannot place
            start = 0 if not cues else cues[-1].start if math.isinf(cues[-1].end) else cues[-1].end
        end = math.inf if end is None else end
        if not (words := " ".join(_text(item).split())):
            continue
        if cues and marks_words and len(_text(item).split(" ")) == 1 and " " not in cues[-1].words:
            cues[-1] = cues[-1]._replace(end=end, lines=[cues[-1].words + words])
        else:
            cues.append(Cue(start, end, [words], _speaker(item)))
    return transcript_of(sorted(cues, key=lambda cue: cue.start))


def _items(value: Any) -> list[Item]:
    if isinstance(value, dict) and {"version", "document"} <= value.keys():
        return []  # segref's own result, whose `start` and `end` are not times
    for items in map(value.get, _LISTS) if isinstance(value, dict) else [value]:
        if not (isinstance(items, list) and all(isinstance(item, dict) for item in items)):
            continue
        if any(_text(item) and _times(item)[0] is not None for item in items):
            return items
    return []


def _sentences(item: Item) -> list[Item]:
    """Cut a segment after each stop, if its own words have the times to do so."""
    words = _items(item.get("words"))
    letters = "".join("".join(map(_text, words)).split())
    if not words or letters != "".join(_text(item).split()):
        return [item]
    text, parts, first, reached = _text(item), [], 0, 0
    start, end = _times(item)
    for word, following in pairwise(words):
        said = _text(word).strip()
        reached = max(text.find(said, reached), reached) + len(said)
        if said.endswith(tuple(STOPS)) and (then := _times(following)[0]) is not None:
            parts.append({"text": text[first:reached], "start": start, "end": _times(word)[1]})
            first, start = reached, then
    parts.append({"text": text[first:], "start": start, "end": end})
    return [part | {"speaker": item.get("speaker")} for part in parts]


def _text(item: Item) -> str:
    return next((item[key] for key in _TEXTS if isinstance(item.get(key), str)), "")


def _speaker(item: Item) -> str | None:
    name = item.get("speaker")
    if isinstance(name, int) or (isinstance(name, str) and name.isdecimal()):
        return f"Speaker {name}"
    return " ".join(name.split()) or None if isinstance(name, str) else None


def _times(item: Item) -> tuple[float | None, float | None]:
    match item:
        case {"offsets": {"from": int(start), "to": int(end)}}:
            return _seconds(start, 1000), _seconds(end, 1000)
        case {"timestamps": {"from": start, "to": end}} | {"timestamp": [start, end]}:
            return _seconds(start), _seconds(end)
    start = _seconds(item.get("start", item.get("startTime", item.get("start_time"))))
    end = _seconds(item.get("end", item.get("endTime", item.get("end_time"))))
    if end is None and start is not None and (length := _seconds(item.get("duration"))):
        end = start + length
    return start, end


def _seconds(value: Any, parts: int = 1) -> float | None:
    if isinstance(value, str) and _STAMP.fullmatch(value):
        return seconds(re.sub(r"([.,]\d+)[.,:].*", r"\1", value))
    return max(value, 0) / parts if isinstance(value, int | float) and abs(value) < 1e12 else None
