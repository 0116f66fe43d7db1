"""Builds the synonym table from WordNet 3.0, such as Debian's `wordnet-base` installs.

python -m sitemodel.training.synonyms /usr/share/wordnet
"""

import argparse
import gzip
import shutil
import tempfile
import warnings
from collections import defaultdict
from itertools import permutations
from pathlib import Path
from typing import Any

import nltk
from nltk.corpus.reader.wordnet import WordNetCorpusReader

from sitemodel.page.lexical import SYNONYMS, stem

DATA = Path(__file__).parent.parent / "data"
_LEXICOGRAPHER_FILES = 45
_MIN_SHARE = 0.2
"""A sense counts if it is a word's first, or has this share of the word's tagged uses."""


class _Reader(WordNetCorpusReader):  # type: ignore[misc]
    def map_wn(self, version: str = "wordnet") -> None:
        """Nothing needs mapping to another version, which NLTK would want downloaded."""


def open_wordnet(source: Path, scratch: Path) -> Any:
    """NLTK's reader over a copy of the database, with the list of file names that it requires."""
    for path in source.iterdir():
        if path.is_file():
            shutil.copy(path, scratch)
    names = "".join(f"{number:02} file{number} 0\n" for number in range(_LEXICOGRAPHER_FILES))
    (scratch / "lexnames").write_text(names, encoding="ascii")
    nltk.data.path.append(str(scratch))
    with warnings.catch_warnings(action="ignore"):  # about the multilingual data
        return _Reader(str(scratch), None)


def usual_senses(wordnet: Any, word: str) -> list[str]:
    """The names of a word's common synsets. Through rare ones, any two texts would be related."""
    senses = [(lemma.count(), lemma.synset().name()) for lemma in wordnet.lemmas(word)]
    uses = sum(count for count, _ in senses)
    first = max(senses, key=lambda sense: sense[0])
    return [s[1] for s in senses if s is first or s[0] >= max(1, _MIN_SHARE * uses)]


def synonym_lines(wordnet: Any) -> list[str]:
    members: dict[str, set[str]] = defaultdict(set)
    for word in set(wordnet.all_lemma_names()):
        if word.isalpha() and len(word) > 2:
            for sense in usual_senses(wordnet, word):
                members[sense].add(stem(word, "en"))
    synonyms: dict[str, set[str]] = defaultdict(set)
    for stems in members.values():
        for one, other in permutations(stems, 2):
            synonyms[one].add(other)
    return sorted(" ".join([one, *sorted(others)]) for one, others in synonyms.items())


def notice(source: Path) -> str:
    """The licence, which heads each data file as numbered, indented lines."""
    lines = (source / "data.adv").read_text(encoding="ascii").splitlines()
    return "".join(line.strip().partition(" ")[2] + "\n" for line in lines if line[0] == " ")


def main() -> None:
    parser = argparse.ArgumentParser(description="Build the synonym table from WordNet 3.0.")
    parser.add_argument("wordnet", type=Path, help="the folder that holds data.noun")
    source = parser.parse_args().wordnet
    with tempfile.TemporaryDirectory() as scratch:
        lines = synonym_lines(open_wordnet(source, Path(scratch)))
    (DATA / SYNONYMS).write_bytes(gzip.compress("\n".join(lines).encode("ascii"), mtime=0))
    (DATA / "wordnet-license.txt").write_text(notice(source), encoding="ascii")
    print(f"{len(lines)} stems have synonyms")


if __name__ == "__main__":
    main()
