"""Counting how English words are used in texts and in their headings."""

from collections import defaultdict
from collections.abc import Collection

import numpy as np

from segref.arrays import FloatArray
from segref.text.titles.kinds import ARTICLE, BE, RECORD, SUBJECT, TO, WORD, describer
from segref.text.titles.model import LEXICON, Lexicon
from segref.text.titles.words import Words

SPOKEN = "podcast", "talks", "calls"

Tally = dict[str, FloatArray]


class LexiconCounts:
    """Counts for each source of texts, from which a lexicon of any of them follows."""

    def __init__(self, vocabulary: list[str]) -> None:
        self.size = len(vocabulary) + 1
        self.blank = Lexicon(vocabulary, np.zeros((len(LEXICON), self.size), np.float32))
        self.tallies: dict[str, Tally] = defaultdict(lambda: defaultdict(self._zeros))
        records = b"".join(map(describer("en", self.blank), ["", *vocabulary]))
        self.stems = np.unique(np.frombuffer(records, RECORD)["stem"], return_inverse=True)[1]

    def _zeros(self) -> FloatArray:
        return np.zeros(self.size)

    def add(self, source: str, words: Words, headings: Words, is_chosen: np.ndarray) -> None:
        """Count some segments. `is_chosen` says for each entry whether its heading has it."""
        tally, uses = self.tallies[source], words.uses
        columns, is_inner = words.records["column"][uses], ~words.is_initial[uses]
        entries, titled = columns[words.firsts], headings.records["column"][headings.uses]
        n_chosen = np.bincount(words.segments, is_chosen, words.n_segments)
        # If each use were as likely to be chosen as any other:
        expected = (
            words.counts
            * (
                n_chosen
                / np.maximum(np.bincount(words.use_segments, minlength=words.n_segments), 1)
            )[words.segments]
        )
        for name, places, amounts in (
            ("uses", columns, 1),
            ("inner", columns, is_inner),
            ("capitalised", columns, is_inner & words.is_capital[uses]),
            ("after_article", columns, words.before[uses] == ARTICLE),
            ("after_subject", columns, np.isin(words.before[uses], (SUBJECT, TO))),
            ("before_article", columns, words.after[uses] == ARTICLE),
            ("before_word", columns, words.after[uses] == WORD),
            ("after_be", columns, words.before[uses] == BE),
            ("ends_noun_phrase", columns, words.ends_noun_phrase),
            ("entries", entries, 1),
            ("chosen", entries, is_chosen),
            ("expected", entries, expected),
            ("in_headings", titled, 1),
            ("ends_headings", titled, headings.after[headings.uses] != WORD),
        ):
            np.add.at(tally[name], places, np.asarray(amounts, float))

    def lexicon(self, without: Collection[str] = ()) -> Lexicon:
        """Return what the other sources say. A rare word's measures stay near the average."""
        sources = [name for name in self.tallies if name not in without]

        def total(name: str, among: list[str] = sources) -> FloatArray:
            counts = sum((self.tallies[source][name] for source in among), self._zeros())
            counts[0] = 0  # so an unknown word is like one that was never seen
            return counts

        def by_stem(counts: FloatArray) -> np.ndarray:
            return np.bincount(self.stems, counts)[self.stems]

        def rarity(is_spoken: bool) -> FloatArray:
            entries = total("entries", [name for name in sources if (name in SPOKEN) == is_spoken])
            return -np.log(by_stem(entries) / max(entries.sum(), 1) * 100 + 2e-4)

        def share(name: str, whole: str = "uses") -> FloatArray:
            part, all_of_them = total(name), total(whole)
            return (part + 2 * part.sum() / np.maximum(all_of_them.sum(), 1)) / (all_of_them + 2)

        rate = total("in_headings").sum() / np.maximum(total("uses").sum(), 1)
        rows = {
            "spoken_rarity": rarity(True),
            "written_rarity": rarity(False),
            "chosen": np.log((by_stem(total("chosen")) + 2) / (by_stem(total("expected")) + 2)),
            "in_headings": np.log((total("in_headings") + 1) / (rate * total("uses") + 1)),
            "ends_headings": share("ends_headings", "in_headings"),
            "capitalised": share("capitalised", "inner"),
        }
        table = [rows[name] if name in rows else share(name) for name in LEXICON]
        return Lexicon(self.blank.vocabulary, np.array(table, np.float32))
