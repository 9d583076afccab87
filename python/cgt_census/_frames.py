"""Making polars frames. Importing polars takes longer than most commands do, so it waits until here."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import polars as pl

_first_process: int | None = None


def refuse_a_forked_process() -> None:
    """A fork copies none of the threads of polars or DuckDB, and either would wait for them for ever."""
    global _first_process
    _first_process = _first_process or os.getpid()
    if _first_process != os.getpid():
        raise RuntimeError(
            "tables cannot be made in a process that was forked after making one; "
            'use multiprocessing.get_context("spawn"), or threads'
        )


def read_table(parquet: bytes) -> pl.DataFrame:
    import polars as pl

    refuse_a_forked_process()
    return pl.read_parquet(parquet)
