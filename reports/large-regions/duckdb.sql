-- A DuckDB view of every table. Run it in the folder that holds data/.
CREATE OR REPLACE VIEW "regions" AS SELECT * FROM read_parquet('data/large-regions/regions/part-*.parquet', hive_partitioning = false);
