-- A DuckDB view of every table. Run it in the folder that holds data/.
-- This is plain DuckDB: a game is only its text here, and so is a count that is stored as digits.
-- To compare or sort either, use `cgt-census query`.
CREATE OR REPLACE VIEW "regions" AS SELECT * FROM read_parquet('data/large-regions/regions/part-*.parquet', hive_partitioning = false);
