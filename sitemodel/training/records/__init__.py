"""Trains the forests of `page.records`: `python -m sitemodel.training.records DATA`."""
