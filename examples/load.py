"""Count the cancelling rows with pandas and with polars, and plot their share.

Run it in the folder that holds data/:  python examples/load.py [PLOT.png]
"""

import sys

import matplotlib.pyplot as plt
import pandas as pd
import polars as pl

TABLE = "data/cancelling/coin_rows"


def with_pandas() -> pd.DataFrame:
    """The share of rows that cancel: a row for each length, a column for each coin set."""
    rows = pd.read_parquet(TABLE, columns=["coins", "size", "cancels"])
    return rows.pivot_table(index="size", columns="coins", values="cancels", aggfunc="mean")


def with_polars() -> pl.DataFrame:
    """The counts for rows of six. A lazy scan suits tables that do not fit in memory."""
    rows = pl.scan_parquet(f"{TABLE}/*.parquet", hive_partitioning=False).filter(pl.col("size") == 6)
    return rows.group_by("coins").agg(pl.col("cancels").sum(), pl.col("pairs_off").sum()).sort("coins").collect()


def main(plot: str) -> None:
    print(with_polars())
    with_pandas().plot(marker="o", xlabel="coins in a row", ylabel="share that cancel")
    plt.savefig(plot)
    print(f"wrote {plot}")


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else "cancelling.png")
