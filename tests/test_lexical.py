import subprocess
import sys
from importlib.resources import files

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sitemodel.page.lexical import related


@pytest.mark.parametrize(
    ("first", "second", "language"),
    [
        ("SARS reaches the coast", "Questions about Sars", ""),
        ("Voters elected a mayor", "The election in maps", "en-GB"),
        ("Doctors walk out", "What a physician earns", "EN_us"),
        ("Cars banned downtown", "A history of the automobile", "en"),
        ("Neue Brücken geplant", "Streit um die Brücke", "de"),
        ("Neue Bru\u0308cken geplant", "Streit um die Brücke", "de"),
        ("Les écoles ferment", "Retour à l'école", "fr"),
        ("Выборы в городе", "Итоги выборов", "ru"),
        ("Skolene stenger", "Ny skole", "nb"),
        ("নির্বাচন আজ", "ঢাকায় নির্বাচন", "bn"),
        ("台风登陆广东", "今年最强台风", "zh-Hans"),
        ("東京で地震がありました", "地震への備え", "ja"),
        ("서울에서 폭우", "서울의 날씨", "ko"),
        ("รัฐบาลประกาศแผน", "ฝ่ายค้านถามรัฐบาล", "th"),
        ("Harbour reopens", "The harbour in pictures", "x-unknown"),
    ],
)
def test_texts_that_share_a_word_stem_or_synonym_are_related(first, second, language):
    assert related(first, second, language)
    assert related(second, first, language)


@pytest.mark.parametrize(
    ("first", "second", "language"),
    [
        ("The storm and the coast", "The budget and the vote", "en"),
        ("Budget for 2026", "Storms of 2026", "en"),
        ("Der Sturm und die Küste", "Die Wahl und der Etat", "de"),
        ("Doctor", "Physician", "de"),
        ("雨が降りました", "株が上がりました", "ja"),
        ("我们的学校", "他们的球队", "zh"),
        ("", "Anything", "en"),
    ],
)
def test_function_words_and_numbers_relate_nothing(first, second, language):
    assert not related(first, second, language)


@pytest.mark.parametrize("language", "ar da de en es fi fr hu it nl no pt ro ru sv".split())
def test_each_language_of_nltks_snowball_has_a_stemmer_and_stop_words(language):
    from sitemodel.page.lexical import _stemmer
    from sitemodel.page.stopwords import STOP_WORDS

    assert _stemmer(language)
    word = STOP_WORDS[language].split()[0]
    assert not related(word, word, language)


@settings(derandomize=True, deadline=None, database=None)
@given(st.text(), st.text(), st.sampled_from(["", "de", "ja"]) | st.text(max_size=5))
def test_any_texts_are_related_both_ways_or_neither(first, second, language):
    assert related(first, second, language) == related(second, first, language)


def test_synonyms_need_no_nltk_and_come_with_their_notice():
    code = (
        "import sys; from sitemodel.page.lexical import related;"
        "print(related('movie', 'films', ''), 'nltk' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code]).split() == [b"True", b"False"]
    notice = (files("sitemodel") / "data" / "wordnet-license.txt").read_text()
    assert "WordNet 3.0 Copyright 2006 by Princeton University" in notice
