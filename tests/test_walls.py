import pytest

import sitemodel
from sitemodel.page.parse import scan_page
from sitemodel.page.walls import page_status

SCRIPT = '<script src="/app.js"></script>'
BANNER = (
    "<p>We use cookies to measure visits.</p><button>Accept all</button><button>Reject</button>"
)
STORY = "<h1>Bridge reopens</h1><p>The harbour bridge reopened on Monday morning.</p>"
LINKS = "".join(f'<li><a href="/s/{n}">Story {n}</a></li>' for n in range(3))


def status(html, url="https://paper.test/story/1"):
    return page_status(scan_page(html, url))


@pytest.mark.parametrize(
    "html",
    [
        f"<title>Just a moment...</title>{SCRIPT}",
        "<h1>paper.test</h1><p>Verifying you are human. This may take a few seconds.</p>",
        "<h1>Checking your browser before accessing paper.test</h1><p>Please wait.</p>",
        "<h1>Access Denied</h1><p>You have no permission to open this address.</p>",
        "<p>Please enable JS and disable any ad blocker</p>",
        "<h1>Are you a robot?</h1><form><input><button>Go</button></form>",
        "<p>Bitte bestätigen Sie, dass Sie kein Roboter sind.</p>",
        "<h1>Подтвердите, что вы не робот</h1>",
        "<h1>人机验证</h1>",
        "<h1>Sign in to continue</h1><form><input><input type=password></form>",
        "<h1>Members</h1><p>You must be logged in to view this page.</p>",
        f"<h1>Before you continue</h1>{BANNER}",
        "<h1>We value your privacy</h1><p>We and our partners store data on your device.</p>",
        "<h1>Cookies</h1><p>We use cookies. Do you agree?</p>",
        f"<h1>Welcome</h1>{BANNER}",
        f'<div class="consent">{BANNER}</div>',
        "<h1>Willkommen</h1><p>Wir brauchen Ihre Einwilligung für Werbung und Tracking.</p>"
        "<form><input type=submit value='Akzeptieren und weiter'></form>",
        "<p>Nous utilisons des cookies pour financer le journal.</p><a href=/ok>Tout accepter</a>",
        "<p>当サイトはクッキーを使用します。続けるには同意が必要です。</p><button>同意する</button>",
    ],
)
def test_walls(html):
    assert status(html) == "walled"


def test_the_address_of_a_wall_counts():
    html = "<h1>One thing first</h1><p>Please choose which cookies we may set.</p>"
    assert status(html, "https://paper.test/consent?next=/story/1") == "walled"
    form = "<h1>Account</h1><form><input><input type=password></form>"
    assert status(form, "https://paper.test/login?next=/story/1") == "walled"
    assert status(form, "https://paper.test/login") == "ok"


def test_a_wall_gives_no_body():
    html = f"<h1>Before you continue</h1><p>Our partners would like to know you.</p>{BANNER}"
    triples = sitemodel.annotate(html, "https://paper.test/story/1").serialize("nt")
    assert '"walled"' in triples
    assert "cookies" not in triples


@pytest.mark.parametrize(
    "html",
    [
        f'<div id="root"></div>{SCRIPT}',
        f"<noscript>You need to enable JavaScript to run this app.</noscript>{SCRIPT}",
        f"<div>Loading…</div>{SCRIPT}",
        f"<p>This site requires JavaScript to show its pages.</p>{SCRIPT}",
        f'<nav><a href="/">Home</a></nav><div id="app"></div><footer>© Post</footer>{SCRIPT}',
    ],
)
def test_script_shells(html):
    assert status(html) == "script shell"


@pytest.mark.parametrize("html", ["", " \n", "<title>Post</title><body><div></div></body>"])
def test_empty_pages(html):
    assert status(html) == "empty"


@pytest.mark.parametrize(
    "html",
    [
        "ok",
        f"<h1>Sport</h1>{SCRIPT}",
        f"<ul>{LINKS}</ul>{SCRIPT}",
        '<frameset><frame src="/menu.html"></frameset>',
        '<img src="/poster.png">',
        f'{STORY}<div class="cookie-banner">{BANNER}</div>',
        f"{STORY}<div>{BANNER}</div>",
        f"<h1>World</h1><ul>{LINKS}</ul><dialog><h1>We value your privacy</h1>{BANNER}</dialog>",
        f"<h1>World</h1><ul>{LINKS}</ul><div>{BANNER}</div>",
        f'<h1>Sport</h1><div class="cookie-banner">{BANNER}</div>',
        f"{STORY}<p>Subscribe to continue reading.</p>",
        f"{STORY}<form><p>Log in to continue the discussion.</p><input type=password></form>",
        "<h1>Puzzles get harder</h1><p>Websites are tiring their readers, a study finds.</p>"
        "<p>Most ask you to prove you are human twice a day.</p>",
        "<h1>New cookie law</h1><p>Sites must ask before they set cookies.</p>"
        "<p>Privacy groups welcomed the law.</p>",
        "<h1>Cookies</h1><p>Cream the butter and the sugar together.</p>"
        "<p>Bake the cookies for twelve minutes.</p>",
        '<script type="application/ld+json">{"@type": "NewsArticle", "articleBody": "It is open."}'
        f'</script><div id="root"></div>{SCRIPT}',
    ],
)
def test_honest_pages(html):
    assert status(html) == "ok"


def test_a_story_whose_headline_opens_as_a_wall_does():
    html = (
        "<h1>We value your privacy, say firms fined over cookies</h1>"
        "<p>Three firms were fined because their banners gave no way to refuse cookies.</p>"
        "<p>The firms said on Tuesday that they would appeal.</p>"
        "<p>A ruling is not expected before the spring.</p>"
    )
    assert status(html) == "ok"
