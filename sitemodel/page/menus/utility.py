"""Links that menus hold but that lead to no section: sign-in, social, legal and the like."""

import re
from functools import lru_cache


def _phrases(text: str) -> frozenset[str]:
    return frozenset(map(str.strip, text.split(",")))


_NAMES = _phrases(
    """
    sign in, sign up, sign out, sign-in, log in, log out, login, logout, log on, register, join,
    account, my account, your account, create account, my profile, subscribe, subscribe now,
    subscription, subscriptions, newsletter, newsletters, search, cart, basket, checkout, wishlist,
    privacy policy, privacy notice, terms, terms of use, terms of service, terms and conditions,
    terms & conditions, cookie policy, cookie settings, legal notice, copyright, disclaimer,
    accessibility, advertise, advertise with us, donate, rss, rss feeds, sitemap, site map,
    e-paper, epaper, follow us, follow, share, social media, edit, print,
    anmelden, abmelden, einloggen, registrieren, mein konto, abo, abonnieren, suche, warenkorb,
    impressum, datenschutz, datenschutzerklärung, agb, nutzungsbedingungen,
    connexion, se connecter, s'inscrire, s’inscrire, mon compte, s'abonner, s’abonner,
    abonnez-vous, rechercher, panier, mentions légales, cgu, cgv, confidentialité,
    iniciar sesión, ingresar, regístrate, registrarse, mi cuenta, suscríbete, suscribite, buscar,
    carrito, aviso legal, política de privacidad, accedi, registrati, abbonati, cerca, carrello,
    note legali, entrar, cadastre-se, assine, minha conta, busca, termos de uso,
    política de privacidade, inloggen, abonneren, zoeken, logga in, logg inn, log ind, zaloguj się,
    regulamin, giriş yap, войти, вход, регистрация, подписка, подписаться, поиск, корзина, реклама,
    σύνδεση, εγγραφή, όροι χρήσης, masuk, đăng nhập, đăng ký, התחברות, כניסה, הרשמה, תנאי שימוש,
    تسجيل الدخول, اشترك, लॉग इन, লগইন, ই-পেপার, ログイン, 新規登録, 会員登録, 検索, 利用規約,
    プライバシーポリシー, 登录, 登入, 注册, 註冊, 订阅, 搜索, 隐私政策, 로그인, 회원가입, 검색,
    이용약관, 개인정보처리방침,
    next, prev, previous, up, top of page, back to top, skip to content, skip to main content,
    español, deutsch, français
    """
)
_OPENINGS = (
    *(
        "sign in",
        "sign up",
        "log in",
        "subscribe ",
        "skip to ",
        "jump to ",
        "follow us",
        "share on ",
    ),
    *("privacy p", "cookie p", "cookie s", "terms of ", "copyright p", "do not sell", "anmelden"),
)
_CONTROLS = frozenset(
    "back close toggle expand collapse hide zurück schließen retour fermer volver cerrar voltar "
    "fechar indietro chiudi назад закрыть 閉じる 戻る 关闭 返回 닫기".split()
)
_MENU_WORD = re.compile(r"men[uüú]\b|\bnavigation\b|меню|メニュー|菜单|메뉴")
_OPENS = re.compile(
    r"\b(?:open|close|show|display|öffnen|anzeigen|ouvrir|afficher|abrir|mostrar|apri|открыть)\b"
    r"|^(?:sub|unter|sous)-?men[uüú]\b|開く|打开|展开|열기"
)
_POINTER = re.compile(
    r"overview|übersicht|(?:see|view|show|browse|explore|shop) all\b.*|(?:learn|read|see) more"
    r"|alle anzeigen|(?:voir tout|tout voir|ver tod[oa]s?|ver tudo|vedi tutt[oi])\b.*"
)
_PAGES = frozenset(
    """
    login log-in logon signin sign-in sign_in signup sign-up sign_up logout signout register
    registration account my-account myaccount wp-login wp-admin subscribe subscription
    subscriptions newsletter newsletters search cart basket checkout wishlist privacy privacy-policy
    privacypolicy privacy_policy privacy-notice terms tos terms-of-use terms-of-service
    terms-and-conditions terms-conditions cookies cookie-policy legal imprint impressum datenschutz
    agb mentions-legales aviso-legal advertise rss feed atom
    """.split()
)
_ALSO_TOPICS = frozenset(("privacy", "cookies", "legal", "search", "feed", "atom", "registration"))
"""These name a utility only at the root of a site: `/tech/privacy` is a section."""
_HOSTS = frozenset(
    "account accounts auth login sso id my subscribe subscription abo checkout epaper".split()
)
_NETWORKS = frozenset(
    "facebook twitter x instagram youtube tiktok linkedin pinterest whatsapp t telegram threads "
    "bsky mastodon reddit snapchat vk weibo flipboard discord".split()
)
_FILES = frozenset("rss xml atom pdf zip jpg jpeg png gif mp3 mp4".split())
_SECOND_LEVELS = frozenset("co com org net gov ac edu ne or go".split())
_NUMBERED = re.compile(r"\d(?:\d{5}|(?<=/2)0\d\d/\w{1,3}/.)", re.ASCII)
_SENTENCE = 5

MENU_TITLES = _phrases(
    """
    menu, main menu, navigation, main navigation, site navigation, sections, all sections,
    categories, departments, channels, menü, menú, rubriken, ressorts, kategorien, rubriques,
    catégories, secciones, categorías, sezioni, categorie, seções, categorias, меню, рубрики,
    разделы, κατηγορίες, kategori, メニュー, カテゴリー, カテゴリ, 菜单, 分类, 分類, 메뉴
    """
)
"""What names a whole menu, and is no group in it."""
OVERFLOWS = _phrases("more, mehr, plus, más, mais, altro, meer, ещё, еще, 更多, その他, 더보기")
"""What heads the entries that did not fit, however many they are."""
TRENDING_TITLES = _phrases(
    """
    trending, trending now, trending topics, hot topics, in the news, top-themen, topthemen,
    en ce moment, es noticia, hoy hablamos de, temas del día, em alta, in evidenza, темы дня
    """
)
"""What heads the day's topics, which are no sections."""


@lru_cache(maxsize=256)
def owner_of(host: str) -> str:
    """The name that a site's hosts share: "paper" for `sport.paper.co.uk`."""
    labels = host.partition(":")[0].split(".")
    if len(labels) < 2 or labels[-1].isdigit():
        return host
    return labels[-3] if len(labels) > 2 and labels[-2] in _SECOND_LEVELS else labels[-2]


def is_network(host: str) -> bool:
    return owner_of(host) in _NETWORKS


def is_utility_host(host: str) -> bool:
    return host.partition(".")[0] in _HOSTS


def is_utility_name(name: str) -> bool:
    name = name.lower()
    return name in _NAMES or (" " in name and name.startswith(_OPENINGS))


@lru_cache(maxsize=1024)
def is_control(name: str) -> bool:
    """Whether unlinked words only work the menu, as "Back to all sections" does."""
    name = name.lower()
    if name.partition(" ")[0] in _CONTROLS or name.startswith("show more"):
        return True
    return speaks_of_menu(name) and _OPENS.search(name) is not None


def speaks_of_menu(name: str) -> bool:
    return _MENU_WORD.search(name.lower()) is not None


def is_pointer(name: str) -> bool:
    """Whether a link, such as "See all", is named only for the group that it is in."""
    return _POINTER.fullmatch(name.lower()) is not None


def is_utility_path(path: str) -> bool:
    """For a path without its first slash or its last."""
    if "?" in path:
        path = path.partition("?")[0].rstrip("/")
    folder, _, page = path.lower().rpartition("/")
    if "." in page:
        page, _, suffix = page.partition(".")
        if suffix in _FILES:
            return True
    return page in _PAGES and (not folder or page not in _ALSO_TOPICS)


def is_numbered_path(url: str) -> bool:
    """Whether it holds a date or a serial number."""
    return _NUMBERED.search(url) is not None


def is_sentence_path(url: str) -> bool:
    """Whether it ends in a whole sentence, as most stories' do."""
    return url.rstrip("/").rpartition("/")[2].count("-") >= _SENTENCE
