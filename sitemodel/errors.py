"""The failures that users are told about in one line."""


class SitemodelError(Exception):
    """Something a user can mend. The message names the cause."""


class OntologyError(SitemodelError):
    """An ontology cannot be used."""


class PageTooLarge(SitemodelError):
    """A page is past one of the limits in `sitemodel.page.limits`."""
