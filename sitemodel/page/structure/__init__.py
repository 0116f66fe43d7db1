"""The tree builder: claims set boundaries, and headings and repetition fill them."""

from sitemodel.page.structure.build import build_tree

__all__ = ["build_tree"]
