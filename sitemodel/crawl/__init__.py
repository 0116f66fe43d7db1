"""The Scrapy components."""
