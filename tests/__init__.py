"""Tests of sitemodel."""
