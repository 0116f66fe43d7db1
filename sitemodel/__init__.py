"""Crawl a site into one RDF model."""
