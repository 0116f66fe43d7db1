"""Language tags as pages write them, and the language of a text that declares none."""

import re
from collections import Counter

_TAG = re.compile(r"([a-z]{2,3})(?:-([a-z]{4}))?(?:-([a-z]{2}|\d{3}))?(?![a-z0-9])", re.ASCII)
_NO_LANGUAGE = frozenset(("und", "zxx", "mul", "xx", "utf", "iso", "all"))
_ALIASES = {
    alias: code
    for code, *aliases in map(
        str.split,
        "en eng english,de deu ger german deutsch,fr fra fre french,es spa spanish,it ita italian,"
        "pt por portuguese,nl nld dut dutch,ru rus russian,ja jp jpn,zh cn zho,he iw".split(","),
    )
    for alias in aliases
}

# Only scripts that one language has to itself. Kana come first, since Japanese has Han too.
_SCRIPTS = {
    "ja": "ぁ-ヺ",
    "ko": "가-힣",
    "el": "α-ω",
    "he": "א-ת",
    "th": "ก-ฮ",
    "hy": "ա-ֆ",
    "ka": "ა-ჰ",
    "ta": "அ-ஹ",
}
_COMMON_WORDS = {
    "en": "the and that with this from have was which of",
    "de": "und nicht sich auch ist mit dem eine wird für",
    "fr": "les est dans une pour qui sur pas avec aux",
    "es": "el los las y pero más fue sus según también",
    "it": "che di della non gli sono anche per nel è",
    "pt": "não uma com os em ao foi são também pelo",
    "nl": "het een van niet zijn voor ook dat wordt naar",
    "sv": "och att är för inte ett från också till efter",
    "pl": "się nie jest że oraz przez dla jak tego już",
    "tr": "bir ve için ile olarak bu daha olan çok sonra",
    "ru": "что это как он также был из его или этом",
    "uk": "що це як він також був від його або та",
    "ar": "في من على إلى أن التي عن الذي مع هذا",
    "fa": "در به از که این را با است برای آن",
    "hi": "है में की और से को हैं ने के लिए",
    "zh": "的 是 了 在 和 不 有 一 也 中",
}
_LANGUAGE_OF = {word: code for code, words in _COMMON_WORDS.items() for word in words.split()}
_MIN_COMMON_WORDS = 4
_SCRIPT_SHARE = 0.15


def language_tag(written: str) -> str:
    """A well-formed BCP 47 tag in its usual case, or "": `en_us` is `en-US`."""
    first, dash, rest = written.strip().lower().replace("_", "-").partition("-")
    match = _TAG.match(_ALIASES.get(first, first) + dash + rest)
    if not match or match[1] in _NO_LANGUAGE:
        return ""
    language, script, region = match.groups("")
    return "-".join(filter(None, (language, script.title(), region.upper())))


def language_of(sample: str) -> str:
    """By its script or its commonest words; "" unless one language stands out."""
    words = set(sample.lower().split())
    if not sample.isascii():
        for code, letters in _SCRIPTS.items():
            if len(re.findall(f"[{letters}]", sample)) > _SCRIPT_SHARE * len(sample):
                return code
        words.update(word for word in _COMMON_WORDS["zh"].split() if word in sample)
    counts = Counter(_LANGUAGE_OF[word] for word in sorted(words & _LANGUAGE_OF.keys()))
    (best, most), (_, next_most), *_ = [*counts.most_common(2), ("", 0), ("", 0)]
    return best if most >= max(_MIN_COMMON_WORDS, 2 * next_most) else ""
