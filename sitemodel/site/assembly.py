"""One walk down the site tree, which gives each page its final form."""

from collections.abc import Iterator
from math import inf

from sitemodel.model import OK, WALLED, Page, Part
from sitemodel.page.survey import HERE, MEMBER_POSTS, GuidePost, Post, Survey
from sitemodel.site.addresses import NOWHERE, Groups, numbers
from sitemodel.site.folding import Folder
from sitemodel.site.parents import Parents
from sitemodel.site.template import Template, concept_scheme
from sitemodel.site.votes import Reason
from sitemodel.tree import Iri, Kind, Node, Resource, Value, node_iri
from sitemodel.vocabulary import RDF, SCHEMA, SM

MAX_TRAIL = 32
"""A chain of pages can be as long as the site, and each would carry all the names above it."""
_REASONS = [reason.name.lower().replace("_", " ").replace("url", "URL") for reason in Reason]
_CROSS_REFERENCE = SM + "crossReference"
_LONE_LINKS = (Post.MENU, Post.BOX, Post.CONTENTS)
_POST_CLASSES = {
    Post.MENU: "SiteMenu",
    Post.CONTENTS: "LocalContents",
    Post.LISTING: "Listing",
    Post.PAGINATION: "Pagination",
    Post.BREADCRUMB: "Breadcrumb",
    Post.STEPS: "PreviousAndNext",
    Post.BOX: "SideBox",
    Post.INDEX: "Index",
}


class Assembly:
    def __init__(self, parents: Parents, children: Groups, site: Iri) -> None:
        self._parents, self._children, self._site = parents, children, site
        self._census = census = parents.census
        self._addresses = addresses = census.addresses
        self._spellings = Groups(addresses.same)
        self._template = Template(census.repeats)
        self._link = numbers(len(addresses.urls))
        """For each page, the node in its parent that it hangs under."""
        self._teasers: dict[int, tuple[bool, str]] = {}
        """For pages that could not be read, the best words that link to them."""
        self._topics: dict[int, list[Value]] = {}
        self._posts_written: set[int] = set()
        self._has_scheme = False

    def parts(self) -> Iterator[Part]:
        root = self._addresses.root
        stack: list[tuple[Iterator[tuple[int, int]], tuple[str, ...]]] = []
        if root != NOWHERE:
            stack.append((enumerate([root]), ()))
        while stack:
            siblings, trail = stack[-1]
            if not (step := next(siblings, None)):
                stack.pop()
                continue
            position, number = step
            page = self._read(number)
            page.trail = trail
            self._place(page, number, position)
            children, scheme = self._complete(page, number)
            yield page
            yield from scheme
            if children:
                below = (*trail, page.title or page.url)[:MAX_TRAIL]
                stack.append((enumerate(children, 1), below))

    def _read(self, number: int) -> Page:
        url = self._addresses.urls[number]
        page = self._census.source.page(url) or Page(url, "missing")
        if self._addresses.walled[number]:
            page.status = WALLED
        return page

    def _iri(self, number: int) -> Iri:
        return Iri(self._addresses.urls[number])

    def _place(self, page: Page, number: int, position: int) -> None:
        page.properties = properties = [*page.properties, (SCHEMA + "isPartOf", self._site)]
        if (parent := self._parents.parent[number]) != NOWHERE:
            page.parent = self._addresses.urls[parent]
            if link := self._link[number]:
                properties.append((SM + "parent", Iri(node_iri(page.parent, link))))
            properties.append((SCHEMA + "position", position))
            properties.append((SM + "parentReason", _REASONS[self._parents.reason[number]]))
            if self._parents.has_members[number]:
                properties.append((RDF + "type", Iri(SCHEMA + "CollectionPage")))
        properties += ((SM + "alsoIn", self._iri(n)) for n in self._parents.other_sections(number))
        properties += ((SCHEMA + "about", topic) for topic in self._topics.pop(number, ()))
        if article := self._census.article[number]:
            properties.append((SCHEMA + "mainEntity", Iri(node_iri(page.url, article))))
        if page.status != OK and (teaser := self._teasers.pop(number, None)):
            page.title = teaser[1]

    def _complete(self, page: Page, number: int) -> tuple[list[int], list[Resource]]:
        """Returns the page's children in order, and the site's concept scheme if it is here."""
        later: list[int] = []
        for other in self._spellings[number]:
            if self._addresses.later[other]:
                later.append(other)
            elif other != number:
                page.properties.append((SM + "alias", self._iri(other)))
        later.sort(key=self._addresses.later.__getitem__)
        page.properties += ((SM + "laterPage", self._iri(other)) for other in later)
        order = dict.fromkeys(self._children[number], (3, 0))
        if not page.tree or not page.survey:
            return list(order), []

        unused_number = 1 + _last(page.tree).number
        menu, menu_stays = self._template.share_menu(page)
        removed = self._tidy(page) + ([menu] if menu and not menu_stays else [])
        self._order(order, page.survey, 0)
        self._describe_links(page, page.survey, number)
        if later:
            folder = Folder(page.tree, unused_number)
            for count, sequel in enumerate(map(self._read, later), 1):
                self._tidy(sequel, is_later=True)
                folder.append(sequel)
                self._order(order, sequel.survey or Survey(), count << 32)
        self._join_links(page.tree, number, removed)
        scheme: list[Resource] = []
        if menu and menu_stays and not self._has_scheme and self._is_site_menu(menu, number):
            self._has_scheme = True
            scheme += concept_scheme(page, menu, self._site)
        return sorted(order, key=order.__getitem__), scheme

    def _is_site_menu(self, menu: Node, number: int) -> bool:
        pages = (self._addresses[entry.target] for entry in menu.walk() if entry.target)
        shared = (page != NOWHERE and self._census.in_site_menu(page) for page in pages)
        return number == self._addresses.root or any(shared)

    def _tidy(self, page: Page, is_later: bool = False) -> list[Node]:
        self._template.clean_article(page)
        return self._template.prune(page, is_later)

    def _order(self, order: dict[int, tuple[int, int]], survey: Survey, place: int) -> None:
        """Children go in the order of the menus, then of the page's own lists, then of links."""
        if not order:
            return
        runs: list[tuple[int, list[int]]] = [(2, list(range(len(survey.leads))))]
        for post in survey.posts:
            if post.kind is Post.MENU:
                runs.append((0, post.entries))
            elif post.kind in MEMBER_POSTS and not self._census.is_site_wide(post):
                runs.append((1, post.entries))
        for rank, entries in runs:
            for entry in entries:
                if entry != HERE and (child := self._addresses[survey.leads[entry].url]) in order:
                    place += 1
                    order[child] = min(order[child], (rank, place))

    def _describe_links(self, page: Page, survey: Survey, number: int) -> None:
        """Guide-posts and cross-references, but not on every page those that every page has."""
        census, parent = self._census, self._parents.parent
        for count, post in enumerate(survey.posts, 1):
            if len(post.entries) == 1 and post.kind in _LONE_LINKS:
                continue
            if post.kind in _POST_CLASSES and post.fingerprint not in self._posts_written:
                if census.is_site_wide(post):
                    self._posts_written.add(post.fingerprint)
                iri = f"{page.url}#guide-post-{count}"
                page.properties.append((SM + "guidePost", self._guide_post(iri, post, survey)))
        everywhere = 2 * census.many if number != self._addresses.root else inf
        addresses, inbound, near = (
            self._addresses,
            census.inbound,
            (NOWHERE, number, parent[number]),
        )
        page.properties += [
            (_CROSS_REFERENCE, Iri(addresses.urls[target]))
            for target in dict.fromkeys([addresses[lead.url] for lead in survey.leads])
            if inbound[target] < everywhere and target not in near and parent[target] != number
        ]

    def _guide_post(self, iri: str, post: GuidePost, survey: Survey) -> Resource:
        name = _POST_CLASSES[post.kind]
        if post.kind in (Post.BOX, *MEMBER_POSTS) and self._census.is_site_wide(post):
            name = "SiteWideBox"
        about: list[tuple[str, Value]] = [(SCHEMA + "numberOfItems", len(post.entries))]
        if (first := post.entries[0]) != HERE:
            about.append((SM + "firstEntry", Iri(survey.leads[first].url)))
        return Resource(iri, (SM + name,), about)

    def _join_links(self, tree: Node, number: int, removed: list[Node]) -> None:
        """Point each link at its one page, and find the link that each child hangs under."""
        addresses, parent, article = self._addresses, self._parents.parent, self._census.article
        best: dict[int, Node] = {}
        for node in _links(tree):
            if (target := addresses[node.target]) == NOWHERE:
                continue
            node.target = url = addresses.urls[target]
            if parent[target] == number:
                rival = best.get(target)
                best[target] = self._better_link(target, rival, node) if rival else node
            if node.kind is Kind.RECORD and article[target]:
                leads_to = (SM + "article", Iri(node_iri(url, article[target])))
                node.properties = [*(node.properties or ()), leads_to]
            elif node.kind is Kind.ENTRY and (topics := node.values(SCHEMA + "about")):
                self._topics.setdefault(target, topics)
            if not addresses.ok[target]:
                self._note_teaser(target, node)
        if len(best) < len(self._children[number]):
            self._restore_links(tree, number, removed, best)
        for target, node in best.items():
            self._link[target] = node.number

    def _better_link(self, child: int, *links: Node) -> Node:
        """A card stands for its page best. Next is the link that made the page a child."""
        by_menu = self._parents.reason[child] in (Reason.MENU, Reason.NESTING)
        return max(
            links,
            key=lambda n: (n.kind is Kind.RECORD, by_menu and n.kind is Kind.ENTRY, bool(n.text)),
        )

    def _restore_links(
        self, tree: Node, number: int, removed: list[Node], best: dict[int, Node]
    ) -> None:
        """A child that only the template links to keeps that one link on its parent's page."""
        for node in (node for part in removed for node in _links(part)):
            target = self._addresses[node.target]
            if target != NOWHERE and self._parents.parent[target] == number and target not in best:
                url = self._addresses.urls[target]
                best[target] = Node(Kind.LINK, name=_words(node), target=url, number=node.number)
                tree.children.append(best[target])

    def _note_teaser(self, target: int, node: Node) -> None:
        teaser = (node.kind is Kind.RECORD, _words(node))
        if teaser[1] and (target not in self._teasers or teaser[0] > self._teasers[target][0]):
            self._teasers[target] = teaser


def _links(tree: Node) -> list[Node]:
    """In document order. Most nodes are leaves of text, which this is quick to pass over."""
    found: list[Node] = []
    stack = [iter((tree,))]
    while stack:
        for node in stack[-1]:
            if node.target:
                found.append(node)
            if node.children:
                stack.append(iter(node.children))
                break
        else:
            stack.pop()
    return found


def _last(node: Node) -> Node:
    while node.children:
        node = node.children[-1]
    return node


def _words(link: Node) -> str:
    return link.string(SCHEMA + "headline") or link.name or link.whole_text()
