"""Find by how much to tone down the log-odds of `auto`. Needs the dependency group `fit`.

A network is too sure of itself on text that it has not seen. The shipped one has seen all the
training parts, so this fits a smaller one without the validation split, and then a line through
that one's log-odds at its cuts there (Platt scaling). `Rules.toning` holds the result.
"""

import gc

import numpy as np
import torch
from common import write_table
from scipy.optimize import minimize

from segref.methods.auto import decode
from segref.methods.auto.model import Rules
from segref.training.cases import Case
from segref.training.examples import examples
from segref.training.mixture import Mixture
from segref.training.parts import split, training_sources
from segref.training.pytorch.fitting import Settings, fit_network
from segref.training.validation import stitched_texts, validation_texts

TEXTS = 100_000


def at_cuts(model, corpora):
    """Yield the log-odds, truth and weight of each cut. Corpora count alike, and so do texts."""
    rules = Rules(toning=(1, 0), follows_headings=False)  # a heading's log-odds are not learned
    for texts in corpora.values():
        for case in map(Case, texts):
            analysis = decode(case.document, case.outputs(model), rules)
            for gap in analysis.cuts - 1:
                yield analysis.scores[gap], case.labels[gap], 1 / len(texts)


if __name__ == "__main__":
    gc.disable()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    kept, aside = split(training_sources())
    model = fit_network(list(examples(Mixture(kept, seed=0).draws(TEXTS), seed=0)), Settings())
    z, true, weight = np.array([*at_cuts(model, validation_texts(aside) | stitched_texts(aside))]).T

    def surprise(line):
        return weight @ np.logaddexp(0, (1 - 2 * true) * (line[0] * z + line[1]))

    slope, shift = minimize(surprise, [1, 0]).x
    write_table(
        "auto_toning",
        [{"slope": round(slope, 2), "shift": round(shift, 2), "cuts": len(z)}],
        corpus="the validation split of the training parts",
        protocol=f"Logistic regression at the cuts of a model fitted on {TEXTS:,} drawn texts.",
    )
