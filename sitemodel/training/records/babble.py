"""Meaningless text and addresses with the shape of real ones, in several scripts."""

from random import Random

_ALPHABETS = (
    *["etaoinshrdlucmfpg"] * 6,
    "оеаинтсрвлкмдпу",
    "αοιετσνηυρπκμλ",
    "ابتدرسعلمنهوي",
    "日本国中新大年人会市政経社学生産業者発表",
)
_ADDRESSES = (
    "/story/{n}",
    "/s{n}.html",
    "/{letters}",
    "/{slug}/",
    "/{word}/{slug}.html",
    "/{word}/{letters}",
    "/news/{slug}-{id}",
    "/2024/05/{slug}/",
    "/{word}/{id}",
    "/{word}/{word}/{slug}/{id}",
    "/view.php?id={id}",
    "https://{word}.test/{word}/{slug}",
    "https://{word}.test/{id}.html",
)
_SECTIONS = "News World Sport Business Opinion Culture Science Health Local Travel Video".split()
_RUBRICS = (*_SECTIONS, "Most read", "Latest", "Top stories", "Related articles", "More news")


class Babble:
    """One site's manner of writing."""

    def __init__(self, random: Random, terse: bool) -> None:
        self._random = random
        self._alphabet = random.choice(_ALPHABETS)
        self._latin = self._alphabet.isascii()
        self._space = "" if self._alphabet[0] > "\u3000" else " "
        self._case = random.choice([str.capitalize] * 12 + [str.title] * 4 + [str.upper])
        self._title_words = random.choice([(2, 4), (3, 6)] if terse else [(3, 8), (5, 11), (7, 15)])
        self._summary_words = random.choice(
            [(2, 5), (4, 9), (8, 16)] if terse else [(9, 18), (15, 60)]
        )
        self._address = random.choice(_ADDRESSES[:6] if terse else _ADDRESSES)
        self._numbered = terse and random.random() < 0.3
        self._title_end = random.choice([""] * 18 + ["...", "."])
        self._stories = 0

    def words(self, fewest: int, most: int) -> str:
        random, longest = self._random, 8 if self._space else 3
        return self._space.join(
            "".join(random.choices(self._alphabet, k=random.randint(2, longest)))
            for _ in range(random.randint(fewest, most))
        )

    def title(self) -> str:
        number = f" {self._stories}" if self._numbered else ""
        end = self._random.choice([self._title_end] * 12 + ["?", "!"])
        return self._case(self.words(*self._title_words)) + number + end

    def sentence(self) -> str:
        number = f" {self._stories}" if self._numbered else ""
        return self.words(*self._summary_words).capitalize() + number

    def label(self) -> str:
        """The name of a section or topic."""
        if self._latin and self._random.random() < 0.3:
            return self._random.choice(_SECTIONS)
        return self.words(1, self._random.choice((1, 1, 2, 3))).capitalize()

    def heading(self) -> str:
        if self._latin and self._random.random() < 0.4:
            return self._random.choice(_RUBRICS)
        return self.words(1, self._random.choice((1, 2, 4))).capitalize()

    def name(self) -> str:
        return self.words(2, 2).title()

    def time(self, manner: int) -> str:
        day, minute = self._random.randint(1, 23), self._random.randint(10, 59)
        times = (f"{day}:{minute}", f"{day} hours ago", f"March {day}, 2024", f"{day}.03.2024")
        return times[manner % len(times)]

    def slug(self, words: int = 1) -> str:
        random = self._random
        parts = (random.choices(_ALPHABETS[0], k=random.randint(3, 8)) for _ in range(words))
        return "-".join(map("".join, parts))

    def address(self) -> str:
        """A new story's address."""
        self._stories = n = self._stories + 1
        letters = chr(97 + n % 26) * (1 + n // 26)
        slug = self.slug(self._random.randint(*self._title_words))
        return self._address.format(
            n=n, id=731000 + n, letters=letters, slug=slug, word=self.slug()
        )
