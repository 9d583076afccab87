"""Making polars frames. Importing polars takes longer than most commands do, so it waits until here."""

from __future__ import annotations

import os
import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import polars as pl

_forked_with_polars = False


def _note_a_fork() -> None:
    global _forked_with_polars
    _forked_with_polars = "polars" in sys.modules


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_note_a_fork)


def refuse_a_forked_process() -> None:
    """A fork copies none of the threads of polars or DuckDB, and either would wait for them for ever."""
    if _forked_with_polars:
        raise RuntimeError(
            "tables cannot be made in a process that was forked after polars was imported; "
            'use multiprocessing.get_context("spawn"), or threads'
        )


def read_table(parquet: bytes) -> pl.DataFrame:
    import polars as pl

    refuse_a_forked_process()
    return pl.read_parquet(parquet)
