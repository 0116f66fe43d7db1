"""A small example portal, served on loopback, for trying the product without a network."""
