"""A credit, such as "By Ann Lee and Bo Chan, Staff Writers", to the names in it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from sitemodel.page.dates import find_times
from sitemodel.page.metadata.titles import fold, is_site_name

MAX_CREDIT = 400

_BY = "by|von|par|por|door|av|af|di|de|da|przez|oleh|na|ni|від|από|מאת|بقلم|كتب|كتبت|توسط|द्वारा|โดย"
_VERB = (
    "(?:article |post |story )?written|posted|published|reported|reporting|story|words|text|"
    "article|authored|created|"
    "compiled|analysis|review|opinion|blog|post|geschrieben|verfasst|"
    "ein (?:artikel|beitrag|bericht|kommentar|gastbeitrag|interview)|"
    "eine (?:analyse|kolumne|reportage)|"
    "écrit|rédigé|publié|propos recueillis|escrito|publicado|texto|scritto|pubblicato|a cura|"
    "geschreven|skrevet|skriven|ditulis"
)
_NOUN = (
    r"authors?|contributors?|author\(s\)|writers?|byline|autor(?:in|en|a|es|e|ka)?|autorin/autor|auteure?s?|text|"
    "tekst|teksti|texte|texto|words|yazar|penulis|szerző|автор|авторы|текст|tác giả|लेखक|作者|记者|"
    "記者|撰文|著者|執筆|文|글"
)
LEAD_IN = re.compile(
    rf"[\W_]{{0,3}}(?:(?:(?:{_VERB}) )?(?:{_BY})(?: ?: ?| )|(?:{_NOUN}) ?[:：/／|｜] ?"
    r"|(?:本报|本報)?[记記]者 ?|author (?-i:(?=[A-Z])))",
    re.IGNORECASE,
)
"""What comes before the names."""
LABEL = re.compile(rf"(?:(?:(?:{_VERB}) )?(?:{_BY})|{_NOUN}) ?:?", re.IGNORECASE)
_ALSO_IN_NAMES = frozenset(("De ", "Di ", "Da ", "Na ", "Ni "))
# From here on a credit speaks of something else: the time, other contributors, a handle.
_TAIL = re.compile(
    r"\b(?:published|updated|posted|last (?:updated|modified|edited)|(?:medically )?reviewed|"
    r"edited|fact.?checked|photos?|photographs?|photography|illustrations?|follow|share|"
    r"read (?:more|time)|view all|e-?mail|twitter|stand:|veröffentlicht|aktualisiert|publié|"
    r"mis à jour|publicado|actualizado)\b"
    r"|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? \d"
    r"|\b(?:mon|tues|wednes|thurs|fri|satur|sun)day,? (?=\d|[a-z]+\.? \d)"
    r"|(?<!\S)\S*@|(?<!\w)\d+(?![a-z]{3})|https?:",
    re.IGNORECASE,
)
_WEEKDAY = re.compile(
    r"(?:^|(?<=[,|•·–—-] ))(?:mon|tues?|wed|thu(?:rs?)?|fri|sat|sun|mo|di|mi|do|fr|sa|so"
    r"|\w+(?:day|tag|dag|-feira)|mittwoch|(?:lun|mar|mercre|jeu|vendre|same)di|dimanche|\w+dì"
    r"|sabato|domenica|lunes|martes|miércoles|jueves|viernes|sábado|domingo)\.?,? ?$",
    re.IGNORECASE,
)
_NUMBERED = re.compile(r"[A-Z][a-z]+ \d{1,4}")
"""Such as "Channel 4", where a number is otherwise the start of a date."""
_MAILBOX = re.compile(r"[^\s@]+@\S+ \((.+)\)")
_BRACKETS = re.compile(r"[(（\[][^()（）\[\]]*[)）\]]?")
_NICKNAMED = re.compile(r"[A-Z]\w+ \([A-Z]\w+\)(?= [A-Z]\w)")
"""The start of "Robert (Bob) Lee"."""
_AND = "and|und|et|y|e|en|og|och|i|ja|ve|dan|и|і|та|și|és|with|mit|avec|con"
_SEPARATOR = re.compile(
    rf"( (?:{_AND}|AND|And|&|\+) |[,，] ?(?:and |& )?|[;/／、|｜•·⋅\n]| [-–—] )"
)
_AFFILIATION = re.compile(r" (?:for|in|at|on|from|of|für|aus|à|pour|para|le|am|el) (?=\S)")
_BEFORE_DATE = re.compile(r" (?:on|at|am|le|el|il|op)$")
_PARTICLES = frozenset(
    "al bin ben binti da das de dei del della den der di do dos du el ibn la las le los op te ten "
    "ter van von y zu af the of for and &".split()
)
_HONORIFIC = re.compile(r"^(?:(?:Dr|Prof|Mr|Mrs|Ms|Rev)\.? )+(?=\S+ \S)")
_SUFFIX = re.compile(r"(?:Jr|Sr|II|III|IV|Inc|Ltd|LLC)\.?")
_ROLES = frozenset(
    "editor editors writer writers reporter reporters correspondent correspondents columnist "
    "contributor contributors journalist producer analyst manager director founder cofounder ceo "
    "cto cmo president officer specialist expert engineer consultant strategist professor "
    "author critic photographer presenter intern fellow researcher coordinator advisor marketer "
    "executive head copywriter developer designer dietitian vp redakteur redakteurin korrespondent "
    "korrespondentin reporterin journaliste correspondant correspondante corresponsal redactor "
    "redactora periodista giornalista repórter verslaggever "
    "корреспондент 기자 특파원 記者 记者".split()
)
_ROLE_WORDS = _ROLES | frozenset(
    "senior chief staff contributing associate assistant deputy managing executive political "
    "special guest freelance lead head news sports business health science technology foreign "
    "content digital marketing product national economics defence environment education "
    "entertainment co".split()
)
_GROUP_WORDS = frozenset(
    "staff team desk newsroom editorial editors board redaktion redaction rédaction redacción "
    "redação redazione redactie редакция редакція news press agency agence agencia agencies media "
    "inc ltd llc gmbh university institute association foundation department ministry council "
    "company group service services bureau times daily journal magazine online network wire wires "
    "radio tv center centre clinic office".split()
)
_GROUP_ENDINGS = re.compile(
    r"\.(?:com|org|net|[a-z]{2})$|新聞|新闻|通信|日报|日報|事務所|編集部|뉴스|일보|[社网網]$"
)
AGENCIES = frozenset(
    "reuters ap associatedpress theassociatedpress afp agencefrancepresse dpa dpaafx efe ansa pa "
    "pamedia aap upi pti ians ani tass xinhua kyodo yonhap bloomberg europapress lusa anp apa sda "
    "keystonesda ntb tt ritzau belga pap epd kna sid canadianpress thecanadianpress anadolu "
    "anadoluagency adnkronos interfax bernama antara".split()
)
_NOBODY = frozenset(
    "admin administrator author authors user guest anonymous unknown none null undefined default "
    "by name editor webmaster root staff team more bio profile about abouttheauthor home na "
    "comment contact share".split()
)
# No name holds these words of a page's controls.
_CONTROL_WORDS = frozenset(
    "bio posts articles stories comments view listen subscribe login sign click written read "
    "related recent latest more about contents menu search save print tweet facebook linkedin "
    "instagram whatsapp bluesky mastodon youtube tiktok threads pinterest telegram rss "
    "newsletter advertisement admin all by licensed certified this your our "
    "artikel artículos".split()
)
_MEANINGFUL = (
    _ROLE_WORDS
    | _CONTROL_WORDS
    | frozenset(
        re.findall(
            r"\w+", f"{_BY} {_NOUN} {_TAIL.pattern} photo photos photograph email prof mrs rev"
        )
    )
)
_MAX_WORDS = 6
_MAX_NAME = 70
_MAX_LABEL = 25


@dataclass(frozen=True, slots=True)
class Credited:
    name: str
    is_group: bool = False

    @property
    def is_full_name(self) -> bool:
        """False for a group, and for a login such as "jsmith"."""
        name = self.name
        is_login = name.lower().endswith((" admin", " administrator"))
        return not (self.is_group or is_login) and (" " in name or name.upper() == name.lower())


def names_in(credit: str, site_names: set[str], *, declared: bool = False) -> list[Credited]:
    """`declared` says that markup vouches for the text, so it need not look like a name."""
    credit = credit[:MAX_CREDIT].strip()
    if credit.startswith(("http:", "https:", "/", "@", "www.", "{")):
        return []
    if mailbox := _MAILBOX.fullmatch(credit):
        credit = mailbox[1]
    if _is_plain_name(credit):
        return [Credited(credit, is_group(credit, site_names))]
    if (lead := LEAD_IN.match(credit)) and not (
        lead[0] in _ALSO_IN_NAMES and credit.count(" ") < (3 if declared else 2)
    ):
        credit = credit[lead.end() :]
    if is_site_name(credit, site_names) or ((declared or lead) and _NUMBERED.fullmatch(credit)):
        return [Credited(credit, True)]
    if nicknamed := _NICKNAMED.match(credit):
        credit = _BRACKETS.sub("", nicknamed[0]) + credit[nicknamed.end() :]
    credit = "\n".join(_before_date(credit))
    credit = _TAIL.split(_BRACKETS.sub(",", credit.strip("()（）[]")), maxsplit=1)[0]
    pieces = _SEPARATOR.split(credit)
    if declared and (whole := _one_name(pieces)):
        return [Credited(whole, is_group(whole, site_names))]
    return _listed(pieces, site_names, declared)


def _before_date(credit: str) -> Iterator[str]:
    """Its lines up to a date in any language, whose month and weekday would pass for names."""
    for line in credit.split("\n"):
        if dated := next(find_times(line), None):
            yield _WEEKDAY.sub("", dated[1])
            return
        yield line


def _listed(pieces: list[str], site_names: set[str], declared: bool) -> list[Credited]:
    """The authors among the pieces of a credit, which alternate with what joins them."""
    found: list[Credited] = []
    closed = False
    for at, (joint, piece) in enumerate(zip(["", *pieces[1::2]], pieces[::2], strict=True)):
        if found and _ends_job_title(pieces, 2 * at):
            continue
        joined = joint.strip(", ").isalpha() or joint.strip(", ") in ("&", "+", "、")
        if joint and "by" in piece.lower() and (lead := LEAD_IN.match(piece.strip())):
            piece = piece.strip()[lead.end() :]
        name = _bare_name(piece, site_names, first=not found)
        if not name or not _is_name(name, lenient=declared and not found):
            if name and not found and not declared and name.count(" ") > 2:
                break  # What opens with a phrase is a description, and no list of names.
            if joined and found and found[-1].name.startswith("The ") and not declared:
                found.pop()  # "The Northern and Southern water boards"
        elif found and _SUFFIX.fullmatch(name):
            found[-1] = Credited(f"{found[-1].name} {name}", found[-1].is_group)
        else:
            one = Credited(name, is_group(name, site_names))
            # A list ends with the name after its "and"; what follows is a place or an employer.
            if not found or ((joined or not closed) and _is_another(found[-1], joint, joined, one)):
                found.append(one)
                closed = joined and joint != "、"
    return found


def _ends_job_title(pieces: list[str], at: int) -> bool:
    """As in "Head of Sales and Customer Care". A second author would have a title too."""
    before = pieces[at - 2].lower().split()
    if pieces[at - 1] not in (" and ", " & ") or "of" not in before[1:]:
        return False
    return is_job_title(pieces[at - 2]) and not any(map(is_job_title, pieces[at + 2 : at + 3]))


def is_job_title(text: str) -> bool:
    return text.count(" ") <= _MAX_WORDS and mentions_role(text)


def mentions_role(text: str) -> bool:
    return not _ROLES.isdisjoint(re.findall(r"\w+", text[:MAX_CREDIT].lower()))


def may_lead_in(text: str) -> bool:
    return bool(LEAD_IN.match(text) or (len(text) < _MAX_LABEL and LABEL.fullmatch(text)))


def may_open_with_name(text: str) -> bool:
    """A quick test, which most sentences fail at their second word."""
    words = text.split(maxsplit=2)
    return (
        len(words) > 1 and text[0].isupper() and (not words[1].islower() or words[1] in _PARTICLES)
    )


def is_group(name: str, site_names: set[str]) -> bool:
    return (
        fold(name) in AGENCIES
        or name.startswith("The ")
        or not _GROUP_WORDS.isdisjoint(name.lower().replace("-", " ").split())
        or bool(_GROUP_ENDINGS.search(name))
        or is_site_name(name, site_names)
        or name.rpartition(" ")[2].lower() in _ROLES
        or fold(name.partition(" ")[0]) in site_names
    )


def _is_plain_name(credit: str) -> bool:
    """The usual case, which needs no cleaning: two capitalised words of no other meaning."""
    first, _, last = credit.partition(" ")
    return (
        credit.istitle()
        and (first + last).isalpha()
        and min(len(first), len(last)) > 2
        and _MEANINGFUL.isdisjoint(credit.lower().split())
        and fold(credit) not in _NOBODY
    )


def _one_name(pieces: list[str]) -> str:
    """Names that only look like two: "Lee, Ann", "Ortega y Gasset", "Health and Safety Board"."""
    if len(pieces) != 3:
        return ""
    first, joint, last = (piece.strip() for piece in pieces)
    if joint == "," and " " not in first and first.istitle() and last.istitle():
        given = all(len(word.rstrip(".")) == 1 for word in last.split()[1:])
        return f"{last} {first}" if given and fold(last) not in _ROLES | AGENCIES else ""
    is_body = joint in ("and", "&") and re.search(" (?:for|of) ", first) and is_group(first, set())
    if (is_body or joint in ("y", "i", "e")) and " " not in last and fold(last) not in AGENCIES:
        return "".join(pieces).strip()
    return ""


def _bare_name(piece: str, site_names: set[str], first: bool) -> str:
    """Without job title, honorific and place of writing."""
    name = piece.strip(" :：-–—*_'\"“”«»~,")
    name = _BEFORE_DATE.sub("", name)
    if name.endswith(".") and not re.search(r"\b(?:\w|Jr|Sr|Inc)\.$", name):
        name = name[:-1]
    if (cut := _AFFILIATION.search(name)) and " " in (head := name[: cut.start()]):
        name = name if cut[0] in (" of ", " for ") and is_group(head, site_names) else head
    employer, _, role = name.rpartition(" ")
    if first and role.lower() in _ROLES and is_site_name(employer, site_names):
        return name  # "Harbour Post Reporter" names nobody, and so stands for the paper.
    words = _HONORIFIC.sub("", name).split()
    if len(words) > 3 and words[: len(words) // 2] * 2 == words:
        words = words[: len(words) // 2]  # Shown twice, for wide and narrow screens.
    lowered = [word.lower().replace("-", "") for word in words]
    if not _ROLES.isdisjoint(lowered):
        is_role = [word in _ROLE_WORDS for word in lowered]
        head_length = is_role.index(True)
        if head_length >= 2 or (head_length and words[0] == words[0].upper() == words[0].lower()):
            # After a name, "Middle East Editor" is a job and not a second name.
            words = words[:head_length] if first else []
        else:
            rest = words[len(words) - is_role[::-1].index(True) :]
            words = rest if first and len(rest) >= 2 and rest[0].istitle() else []
    while len(words) > 2 and is_site_name(words[-1], site_names):
        words.pop()
    return " ".join(words)


def _is_name(name: str, lenient: bool) -> bool:
    words, key = name.split(), fold(name)
    if (
        key in _NOBODY
        or key in _CONTROL_WORDS
        or len(key) < 2
        or len(name) > _MAX_NAME
        or len(words) > _MAX_WORDS
    ):
        return False
    if lenient or key in AGENCIES:
        return not LABEL.fullmatch(name)
    if not _CONTROL_WORDS.isdisjoint(name.lower().split()):
        return False
    if re.search(r"[?!:。：=]", name) or (len(words) == 1 and len(name) > 20):
        return False
    lower = [word for word in words if word.islower() and word not in _PARTICLES]
    return (not words[-1].islower() and not lower) or (
        len(lower) < len(words) and words[-1] in _GROUP_WORDS
    )


def _is_another(last: Credited, joint: str, joined: bool, one: Credited) -> bool:
    """Whether what follows a name is a second author, not a degree, an employer or a place."""
    if one.is_group:
        return joined or (last.is_group and fold(one.name) in AGENCIES)
    name = one.name
    if name.upper() == name.lower():
        return True
    if " " not in name:
        return joined and " " not in last.name
    degrees = all(word.isupper() or "." in word for word in name.split())
    if degrees and not last.name.isupper():
        return False
    return joined or joint.strip() not in ("|", "-", "–", "—", "•", "｜")
