-- A DuckDB view of every table. Run it in the folder that holds data/.
-- This is plain DuckDB: a game is only its text here, and so is a count that is stored as digits.
-- To compare or sort either, use `cgt-census query`.
CREATE OR REPLACE VIEW "coin_rows" AS SELECT * FROM read_parquet('data/cancelling/coin_rows/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "longer_rows" AS SELECT * FROM read_parquet('data/cancelling/longer_rows/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "long_counts" AS SELECT * FROM read_parquet('data/cancelling/long_counts/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "openings" AS SELECT * FROM read_parquet('data/cancelling/openings/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "cancelling_pairs" AS SELECT * FROM read_parquet('data/cancelling/cancelling_pairs/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "in_company" AS SELECT * FROM read_parquet('data/cancelling/in_company/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "any_pairs" AS SELECT * FROM read_parquet('data/cancelling/any_pairs/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "scoring_rows" AS SELECT * FROM read_parquet('data/cancelling/scoring_rows/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "scoring_rows_forms" AS SELECT * FROM read_parquet('data/cancelling/scoring_rows_forms/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "signed_rows" AS SELECT * FROM read_parquet('data/cancelling/signed_rows/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "waiting" AS SELECT * FROM read_parquet('data/cancelling/waiting/part-*.parquet', hive_partitioning = false);
