"""Pages as bytes. The tree is kept apart, since most readers can do without it."""

import zlib

from msgspec import Struct, msgpack, structs

from sitemodel.model import Page
from sitemodel.tree import Node

_encode = msgpack.Encoder().encode
_decode_head = msgpack.Decoder(Page).decode
_decode_tree = msgpack.Decoder(Node).decode
# As MessagePack this byte is a number, which nothing that we store begins with.
_ZLIB_MARK = b"\x78"


class EncodedPage(Struct, array_like=True, gc=False):
    """A page ready to be stored, and cheap to send between processes."""

    url: str
    status: str
    is_article: bool
    head: bytes
    """Everything but the tree."""
    tree: bytes | None


def encode_page(page: Page) -> EncodedPage:
    head = _encode(structs.replace(page, tree=None))
    tree = _encode(page.tree) if page.tree else None
    return EncodedPage(page.url, page.status, page.is_article, head, tree)


def decode_page(head: bytes, tree: bytes | None = None) -> Page:
    page = _decode_head(expand(head))
    if tree:
        page.tree = _decode_tree(expand(tree))
    return page


def pack(value: object) -> bytes:
    return compress(_encode(value))


def unpack[T](data: bytes, type_: type[T]) -> T:
    return msgpack.decode(expand(data), type=type_)


def compress(data: bytes) -> bytes:
    return zlib.compress(data, 3)


def expand(data: bytes) -> bytes:
    """The MessagePack in a column, whether or not it was compressed."""
    return zlib.decompress(data) if data.startswith(_ZLIB_MARK) else data
