"""Scrapy item pipelines that partition, label and stitch the pages of a site."""
