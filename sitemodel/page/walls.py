"""Pages that stand in for the content: consent and bot walls, script shells, empty answers."""

import re
from functools import cache
from itertools import pairwise

from sitemodel.page import flags as f
from sitemodel.page import hints as h
from sitemodel.page.scan import Scan
from sitemodel.urls import path_of

_LONGEST_WALL = 12_000
"""Characters. Only a list of a consent wall's partners makes one this long."""
_MOST_WALL_LINKS = 60
_LONGEST_NOTICE = 1_500
_LONGEST_SHELL = 400
_LONGEST_NAME = 90
_LONGEST_CONTROL = 40
_STORY_SIZE = 25
"""A line of this many characters, outside the page's frame, is content."""
_FRAME = f.NAV | f.FOOTER | f.HIDDEN | f.BUTTON
_BANNER_HINTS = h.CONSENT | h.OVERLAY
_MOUNT_POINTS = frozenset(("root", "app", "__next", "__nuxt", "___gatsby", "svelte"))
_MEDIA = frozenset(("img", "video", "audio", "iframe", "object", "embed"))

# Patterns are matched against lower-case text, and compiled only when a page is small enough.
_BOT_CHECK = (
    r"just a moment\W*$|attention required|access denied\W*$|one more step\W*$|security check\W*$"
    r"|pardon our interruption|client challenge|ddos.guard|bot verification|human verification"
    r"|checking (?:your browser|if the site connection)|are you (?:a )?(?:robot|human)\W*$"
    r"|(?:verif\w+|confirm|prove|make sure|making sure|let us know) (?:that )?you(?:.re| are) "
    r"(?:a |not a )?(?:human|robot|bot)|i(?:.m| am) not a robot|(?:complete|solve) the "
    r"(?:captcha|security check)|unusual (?:traffic|activity) from your|press (?:&|and) hold"
    r"|you(?:.ve| have) been blocked|access to this page has been denied|incapsula incident"
    r"|enable javascript and cookies|enable js and disable|review the security of your connection"
    r"|nur einen moment\W*$|sie (?:ein mensch|kein roboter) sind|zugriff verweigert\W*$"
    r"|un instant\W*$|vous (?:êtes (?:un )?humain|n.êtes pas un robot)|un momento\W*$"
    r"|(?:eres|usted es) (?:un ser |un )?humano|no (?:eres|soy) un robot"
    r"|você (?:é humano|não é um robô)"
    r"|non (?:sei|sono) un robot|di essere (?:un essere )?umano|geen robot bent|een mens bent"
    r"|nie jesteś robotem|robot olmadığını|вы не робот|вы человек\W*$|проверка браузера"
    r"|人間であることを確認|ロボットではありません|人机验证|安全验证\W*$"
    r"|您是真人|로봇이 아닙니다|لست روبوت"
)
_LOGIN = (
    r"(?:log ?in|sign in|register|subscribe)(?: or [\w ]{5,20})? "
    r"to (?:continue|read|keep reading|view|access|see)"
    r"|you (?:must|need to|have to) (?:be (?:logged|signed) in|log ?in|sign in)|login required"
    r"|(?:only (?:available )?(?:to|for)|reserved for) (?:subscribers|members)|subscribers only"
    r"|melden sie sich an, um|anmeldung erforderlich|nur für abonnenten|connectez-vous pour"
    r"|réservé aux abonnés|inicia sesión para|accedi per continuare|faça login para|log in om "
    r"|zaloguj się, aby|войдите, чтобы|ログインしてください|请先?登录|로그인이 필요"
)
_CONSENT_NAME = (
    r"^(?:before you continue|we (?:value|care about|respect) your privacy|we use cookies"
    r"|this (?:web)?site uses cookies|bevor sie (?:fortfahren|weiter|zu )|wir verwenden cookies"
    r"|avant de continuer|avant d.accéder|antes de continuar|prima di continuare|voordat je verder"
    r"|innan du fortsätter|zanim przejdziesz|прежде чем (?:продолжить|перейти)"
    r"|(?:your (?:privacy|consent)(?: choices| matters)?|consent (?:required|needed)"
    r"|ihre (?:privatsphäre|zustimmung)|(?:cookie|privacy) (?:consent|settings|choices|wall|gate))"
    r"\W*(?:$|[|–-]))"
)
_CONSENT_TOPIC = r"^(?:consent|cookies|privacy)\W*$"
_CONSENT = (
    r"cookie|consent|privacy|personal data|tracking|our partners|einwillig|zustimm|datenschutz"
    r"|données personnelles|vie privée|privacidad|datos personales|consenso|toestemming|samtyk"
    r"|samtyck|kakor|eväste|prywatnoś|ciasteczk|çerez|согласи|куки|クッキー|同意|쿠키|ملفات تعريف"
)
_AGREE = (
    r"^(?:i |yes,? (?:i )?)?(?:accept|agree|allow|consent|ok\b)|akzeptier|zustimmen|einverstanden"
    r"|accepte|acept[ao]|accett[ao]|aceit[ao]|concordo|akkoord|godkänn|godta|hyväksy|akceptuj"
    r"|zgadzam|souhlas|kabul|принять|согласен|同意|接受|동의|قبول|أوافق"
)
_NEEDS_SCRIPT = (
    r"(?:enable|requires?|needs?|turn on|without|aktivieren sie|activer|activez|activa|habilit\w+"
    r"|abilita\w*|включите|启用) (?:\w+ )?javascript|javascript(?: is| ist| est)? ?"
    r"(?:required|disabled|not available|must be|aktivier|deaktiviert|désactivé|を有効)"
    r"|^(?:loading|please wait|wird geladen|lädt|chargement|cargando|caricamento|carregando|laden"
    r"|загрузка|読み込み中|加载中|로딩)(?: \w+){0,2}\W*$"
)
_WALL_ADDRESS = (
    r"^(?:/v\d)?/(?:(?:collect)?consent|cookie-?wall|privacy-?gate|zustimmung)(?:[/?.]|$)"
)
_RETURN_ADDRESS = r"[?&](?:next|continue|redirect\w*|return\w*|callback\w*|url)="


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern)


def _says(pattern: str, *texts: str) -> bool:
    return any(map(_compiled(pattern).search, texts))


def page_status(scan: Scan) -> str:
    """One of "ok", "walled", "script shell" and "empty"."""
    size = scan.offset[-1]
    if size > _LONGEST_WALL or len(scan.targets) > _MOST_WALL_LINKS:
        return "ok"
    if any('"articleBody"' in block for block in scan.json_ld):
        return "ok"
    page = _Texts(scan)
    if _is_notice(page) or _is_consent_wall(page):
        return "walled"
    if size <= _LONGEST_SHELL and _is_shell(page):
        return "script shell"
    return "ok" if scan.text or _shows_media(scan) else "empty"


class _Texts:
    """A small page's lines in lower case, by their part in it."""

    def __init__(self, scan: Scan) -> None:
        self.scan = scan
        self.names = [scan.title.lower()[:_LONGEST_NAME]]
        self.banner: list[str] = []
        self.rest: list[str] = []
        self.controls: list[str] = []
        self.links = self.stories = 0
        """Items and headings that are links, and links long enough to lead to stories."""
        for start, end in pairwise(scan.lines):
            text, owner = scan.text_between(start, end).lower(), scan.owner[start]
            flags = scan.flags[owner]
            in_banner = flags & f.DIALOG or scan.around[owner] & _BANNER_HINTS
            if flags & f.H1 and not in_banner:
                self.names.append(text[:_LONGEST_NAME])
            if flags & _FRAME:
                continue
            if scan.link[start] and scan.link[end - 1]:
                if not in_banner and not _says(_CONSENT, text):
                    self.links += bool(flags & (f.LIST | f.HEADING))
                    self.stories += bool(flags & f.HEADING or len(text) >= _STORY_SIZE)
            else:
                (self.banner if in_banner else self.rest).append(text)
        for tag in ("button", "a"):
            self.controls += [scan.text_of(e).lower() for e in scan.by_tag.get(tag, ())]
        self.controls += [
            (scan.attrs[e].get("value") or "").lower()
            for e in scan.by_tag.get("input", ())
            if scan.attrs[e].get("type") in ("submit", "button")
        ]
        self.content = [text for text in self.rest if len(text) >= _STORY_SIZE]


def _is_notice(page: _Texts) -> bool:
    """Whether a bot check or a demand to log in is all that it has to say."""
    scan = page.scan
    if page.stories > 2 or sum(map(len, page.rest)) > _LONGEST_NOTICE:
        return False
    asks_password = any(
        (scan.attrs[e].get("type") or "").lower() == "password"
        for e in scan.by_tag.get("input", ())
    )
    if asks_password and _says(_RETURN_ADDRESS, scan.url) and len(page.content) <= 2:
        return True
    is_story = any(scan.flags[e] & f.ARTICLE for e in scan.by_tag.get("h1", ())) or _is_dated(scan)
    if not is_story and _says(_BOT_CHECK, *page.names):
        return True
    # A story that mentions a check, or is cut short by a paywall, says other things first.
    opening = page.content[:1] or page.rest + page.banner
    if is_story and len(page.content) > 1:
        return False
    return len(page.content) <= 3 and (
        _says(_BOT_CHECK, *opening) or _says(_LOGIN, *opening, *page.names)
    )


def _is_consent_wall(page: _Texts) -> bool:
    """Whether it asks for consent, and has next to nothing else."""
    scan = page.scan
    if page.stories > 2 or not _says(_CONSENT, *page.banner, *page.rest, *page.names):
        return False
    asks = any(len(text) < _LONGEST_CONTROL and _says(_AGREE, text) for text in page.controls)
    own = [text for text in page.rest if not _says(_CONSENT, text)]
    other = [text for text in page.content if text in own]
    if _says(_CONSENT_NAME, *page.names) or _says(_WALL_ADDRESS, path_of(scan.url).lower()):
        # A story may open as a wall does, but it asks for nothing and goes on to other things.
        return not _is_dated(scan) and (asks or len(other) < 2)
    if not (asks or _says(_CONSENT_TOPIC, *page.names)) or page.stories or _is_dated(scan):
        return False
    # A banner over a page of its own, however brief, leaves that page whole.
    if len(own) == len(page.rest):
        return not own and page.links < 2
    return 2 * len(other) < len(page.content) and page.links < 3


def _is_shell(page: _Texts) -> bool:
    scan = page.scan
    waiting = [text for text in page.rest if _says(_NEEDS_SCRIPT, text)]
    if page.stories or any(text not in waiting for text in page.content):
        return False
    if waiting:
        return (
            bool(scan.scripts or "javascript" in waiting[0]) and len(page.rest) - len(waiting) < 3
        )
    if not scan.scripts:
        return False
    if not scan.text:
        return not _shows_media(scan)
    # Only a frame is there, round an empty element that a script is to fill.
    return len(page.rest) < 2 and any(
        attrs.get("id") in _MOUNT_POINTS and scan.start[element] == scan.end[element]
        for element, attrs in enumerate(scan.attrs)
    )


def _is_dated(scan: Scan) -> bool:
    return "time" in scan.by_tag or any("datePublished" in block for block in scan.json_ld)


def _shows_media(scan: Scan) -> bool:
    """Whether a page without text still has something: a frameset, an image map, a picture."""
    return bool(scan.targets) or (not scan.scripts and not _MEDIA.isdisjoint(scan.by_tag))
