"""Time segref and its peers side by side. Needs GNU time, an idle machine and 20 minutes."""

import argparse
import json
import math
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import peers
from common import read_table, write_table
from timing.formats import FORMATS
from timing.jobs import ENOUGH, PEERS, TOKENIZERS, TOKENS
from timing.texts import write_texts

from segref.corpora.download import corpus_folder
from segref.methods import METHODS

TIME_OUT = 90
ROUNDS, REPEATED = 5, ("default", "tokens", "limits", "readers")
"""Other work on a shared processor can double a short timing, so these groups run several times."""
OTHERS = [name for name, method in METHODS.items() if not method.baseline and name != "auto"]
PYTHON, SEGREF = sys.executable, Path(sys.executable).with_name("segref")
THREADS = [f"{library}_NUM_THREADS" for library in ("OMP", "OPENBLAS", "RAYON")]
KEY = "group", "job", "text", "size"
ABOUT = {
    "corpus": "English: openings of Wikipedia articles, and Gutenberg books from 1 MB. Greek: "
    "Wikipedia articles. Other formats: the English articles, and the size is that of their text",
    "protocol": "Wall time. Through Python, each job has its own process and one thread unless it "
    "says otherwise. It is called on one text, and then timed on its sizes in ascending order: the "
    "mean over up to 200 texts of 2 kB, 60 of 14 kB, 10 of 30 kB, 5 of 100 kB, 3 books of 1 MB "
    f"or else one text, each used once, for up to {ENOUGH} s. The limit in tokens is {TOKENS}. "
    f"The groups {', '.join(REPEATED)} run {ROUNDS} times, in new processes, and every job keeps "
    "its least time. Commands have default threads, and the whole process is timed. Peak memory "
    "includes the imports.",
}
SIZES = "2 kB", "30 kB", "1 MB", "10 MB"
WITH_ARTICLES = "2 kB", "14 kB", "30 kB", "1 MB", "10 MB"


def run(*words, one_thread=False):
    """Return a command's wall time and peak memory in MB, and its output."""
    environment = {name: value for name, value in os.environ.items() if name not in THREADS}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.NamedTemporaryFile("r") as report:
        start = time.perf_counter()
        done = subprocess.run(
            ["time", "-qf%M", "-o", report.name, "timeout", str(TIME_OUT), *map(str, words)],
            capture_output=True,
            text=True,
            cwd=Path(__file__).parent,
            env=environment | dict.fromkeys(THREADS if one_thread else [], "1"),
        )
        seconds, peak = time.perf_counter() - start, round(int(report.read()) / 1024)
    if done.returncode:  # the other jobs go on, and the table says so
        print(f"{words} ended with {done.returncode}:\n{done.stderr[-2000:]}", file=sys.stderr)
        return {"note": "timed out" if done.returncode == 124 else "failed"}, done.stdout
    return {"seconds": seconds, "peak_mb": peak}, done.stdout


def in_python(folder, job, text, sizes, all_cores=False):
    """Time a job of `timing.jobs` on texts of these sizes."""
    words = PYTHON, "-m", "timing.jobs", job, folder / text, *sizes
    ending, output = run(*words, one_thread=not all_cores)
    rows = [*map(json.loads, output.splitlines()), *[ending] * len(sizes)]
    for size, row in zip(sizes, rows, strict=False):
        yield (job + ", all cores" * all_cores, text, size), row


def command(*words, runs=1):
    """Time a command. Several runs give their median, so the first one's cold caches drop out."""
    rows = [run(*words)[0] for _ in range(runs)]
    if any("note" in row for row in rows):
        return next(row for row in rows if "note" in row)
    return rows[0] | {"seconds": median(row["seconds"] for row in rows)}


def default_rows(folder):
    """`auto` and what is built on it, beside other packages' segmenters."""
    for job in "auto", "WordLlama":
        yield from in_python(folder, job, "English", WITH_ARTICLES)
        yield from in_python(folder, job, "Greek", SIZES[:3])
    for job in "chonkie", "LangChain", "preprocess", "NLTK preprocess", "outline":
        yield from in_python(folder, job, "English", SIZES[:3])
    yield from in_python(folder, "segment_many", "English", ["2 kB"])
    for job in "titles and keywords", "report":
        yield from in_python(folder, job, "English", ["2 kB", "14 kB", "1 MB", "10 MB"])


def token_rows(folder):
    """Chunks under a limit in tokens. text-splitter cannot take a tiktoken `Encoding`."""
    yield from in_python(folder, "tokenizer, MiniLM", "English", ["14 kB", "1 MB", "10 MB"])
    for job in "size function", "tokenising once", *peers.BY_TOKENS:
        yield from in_python(folder, f"{job}, MiniLM", "English", ["14 kB", "1 MB"])
    for tokens in "GPT-2", "tiktoken":
        for job in "tokenizer", *peers.BY_TOKENS:
            if (job, tokens) != ("text-splitter", "tiktoken"):
                yield from in_python(folder, f"{job}, {tokens}", "English", ["14 kB"])
    for job in "tokenizer", "chonkie recursive":
        yield from in_python(folder, f"{job}, MiniLM", "English", ["14 kB"], all_cores=True)


def limit_rows(folder):
    """Limits in characters and in seconds."""
    for job in "max_size", "min_size and max_size", "count and max_size":
        yield from in_python(folder, job, "English", ["14 kB", "1 MB", "10 MB"])
    yield from in_python(folder, "seconds", "WebVTT", ["100 kB", "1 MB"])


def method_rows(folder):
    """The papers' methods."""
    for job in *OTHERS, "NLTK TextTiling":
        yield from in_python(folder, job, "English", SIZES)


def reader_rows(folder):
    """Each reader beside its library's bare extraction, and with `auto` after it."""
    for text in FORMATS:
        for job in "reader", "bare library":
            yield from in_python(folder, job, text, ["2 kB", "100 kB", "1 MB"])
        yield from in_python(folder, "segment_file", text, ["100 kB"])


def command_rows(folder):
    """`segref segment` on one file."""

    def segment(job, text, size, *options, runs=1):
        path = min((folder / text / size).iterdir())
        return (job, text, size), command(SEGREF, "segment", path, *options, runs=runs)

    yield ("import nltk", "English", "2 kB"), command(PYTHON, "-c", "import nltk", runs=5)
    for size in SIZES:
        yield segment("auto", "English", size, runs=5 if size == "2 kB" else 1)
    for method in OTHERS:
        yield segment(method, "English", "30 kB", "--method", method)
    for text in FORMATS:
        yield segment("auto", text, "100 kB", "--format", "jsonl")
    tokens = "--max-size", TOKENS, "--tokenizer", TOKENIZERS["MiniLM"]
    for size in "2 kB", "1 MB":
        yield segment("tokenizer, MiniLM", "English", size, *tokens)
        yield segment("report", "English", size, "--format", "html")
    yield segment("YouTube chapters", "WebVTT", "100 kB", "--format", "youtube")


def batch_rows(folder):
    """`segref segment` on a folder."""
    text = (folder / "English" / "10 MB" / "000.txt").read_text("utf-8")
    (folder / "batch").mkdir()
    for i in range(1000):
        start = i * 9_973 % (len(text) - 20_000)
        (folder / "batch" / f"{i}.txt").write_text(text[start : start + 20_000], "utf-8")
    for jobs in 1, 2:
        words = SEGREF, "segment", folder / "batch", "--jobs", jobs, "-o", folder / f"{jobs}.jsonl"
        yield (f"batch on {jobs}", "English", "1,000 × 20 kB"), command(*words)


def research_rows(folder):
    """Metrics through Python, and the commands that build and evaluate."""
    for package in "segref", "NLTK", "segeval":
        yield from in_python(folder, f"{package} metrics", "", ["100,000 tokens, 250 segments"])
    dump = next(corpus_folder("wikipedia-dumps").glob("gensim/enwiki*"))
    jobs = {
        ("esa build", "106 articles"): ("esa", "build", dump, "-o", folder / "index.npz"),
        ("corpus wikipedia", "106 articles"): ("corpus", "wikipedia", dump, "-o", folder / "built"),
        ("evaluate", "700 documents"): ("evaluate", "choi", "--method", "auto"),
    }
    for (job, size), words in jobs.items():
        yield (f"segref {job}", "English", size), command(SEGREF, *words)


def fit_rows(folder):
    """Adapting `auto` to the clinical corpus: a little through Python, and all by the command."""
    yield from in_python(folder, "fit", "clinical", ["3 documents"])
    words = SEGREF, "fit", "clinical", "-o", folder / "fitted.npz"
    yield ("segref fit", "clinical", "training part"), command(*words)


GROUPS = {
    "default": default_rows,
    "tokens": token_rows,
    "limits": limit_rows,
    "methods": method_rows,
    "readers": reader_rows,
    "commands": command_rows,
    "batch": batch_rows,
    "research": research_rows,
    "fit": fit_rows,
}


def rivals(group, job):
    """Return the jobs of the same group that one of ours is compared with."""
    name, comma, tokens = job.partition(", ")
    if group == "tokens":
        return [peer + comma + tokens for peer in peers.BY_TOKENS if name == "tokenizer"]
    if job in OTHERS:
        return ["NLTK TextTiling"]
    return {
        "auto": [*PEERS, "import nltk"],
        "segment_many": ["WordLlama"],
        "preprocess": ["NLTK preprocess"],
        "titles and keywords": ["auto"],
        "reader": ["bare library"],
        "batch on 2": ["batch on 1"],
        "segref metrics": ["NLTK metrics", "segeval metrics"],
    }.get(job, [])


def ratios(timed):
    """Yield how many times faster we are than each rival, wherever both finished."""
    for (group, job, *case), ours in timed.items():
        for rival in rivals(group, job):
            if theirs := timed.get((group, rival, *case)):
                ratio = float(theirs["seconds"]) / float(ours["seconds"])
                yield {key: ours[key] for key in KEY} | {"against": rival, "ratio": ratio}


def growth(timed):
    """Yield by what factors time and memory grow with ten times the text."""
    for (*case, size), large in timed.items():
        if small := timed.get((*case, {"10 MB": "1 MB", "1 MB": "100 kB"}.get(size))):
            factors = {"time": "seconds", "memory": "peak_mb"}.items()
            yield {key: large[key] for key in KEY} | {
                name: float(large[column]) / float(small[column]) for name, column in factors
            }


def measure(group, folder):
    """Replace the group's rows in the table."""
    start, rows, best = time.perf_counter(), [], {}
    for _ in range(ROUNDS if group in REPEATED else 1):
        for key, row in GROUPS[group](folder):
            best[key] = min(best.get(key, row), row, key=lambda r: r.get("seconds", math.inf))
    for key, row in best.items():
        named = dict(zip(KEY, (group, *key), strict=True))
        rows.append(named | dict.fromkeys(("seconds", "peak_mb", "note")) | row)
    rows += [row for row in read_table("speed") if row.get("group") in GROUPS.keys() - {group}]
    write_table("speed", sorted(rows, key=lambda row: list(GROUPS).index(row["group"])), **ABOUT)
    print(f"{group} took {time.perf_counter() - start:.0f} s", file=sys.stderr)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=GROUPS, help="repeatable; default: all")
    groups = parser.parse_args().only or GROUPS
    with tempfile.TemporaryDirectory() as name:
        write_texts(Path(name))
        for group in groups:
            measure(group, Path(name))
    timed = {tuple(row[key] for key in KEY): row for row in read_table("speed") if row["seconds"]}
    write_table("speed_ratios", ratios(timed), **ABOUT)
    write_table("speed_growth", growth(timed), **ABOUT)
