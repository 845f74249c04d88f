"""The parts of ramjet-port."""
