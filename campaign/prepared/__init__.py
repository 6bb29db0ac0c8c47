"""Querysets whose SQL is written once and run many times.

The ORM takes about five times as long to write one of Troth's queries as the database takes to answer it,
which was half the time of an action. Only SQL is kept here, never a row, so nothing can go stale.
"""

from campaign.prepared.cursors import cursor_for
from campaign.prepared.querysets import Prepared
from campaign.prepared.shapes import Among, Key, Sieve

__all__ = ["Among", "Key", "Prepared", "Sieve", "cursor_for"]
