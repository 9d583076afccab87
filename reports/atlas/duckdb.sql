-- A DuckDB view of every table. Run it in the folder that holds data/.
-- This is plain DuckDB: a game is only its text here, and so is a count that is stored as digits.
-- To compare or sort either, use `cgt-census query`.
CREATE OR REPLACE VIEW "coin_rows" AS SELECT * FROM read_parquet('data/atlas/coin_rows/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "coin_counts" AS SELECT * FROM read_parquet('data/atlas/coin_counts/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "wide_coin_counts" AS SELECT * FROM read_parquet('data/atlas/wide_coin_counts/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "strips" AS SELECT * FROM read_parquet('data/atlas/strips/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "starting_strips" AS SELECT * FROM read_parquet('data/atlas/starting_strips/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "own_quotients" AS SELECT * FROM read_parquet('data/atlas/own_quotients/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "own_quotients_generators" AS SELECT * FROM read_parquet('data/atlas/own_quotients_generators/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "own_quotients_options" AS SELECT * FROM read_parquet('data/atlas/own_quotients_options/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "own_quotients_elements" AS SELECT * FROM read_parquet('data/atlas/own_quotients_elements/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "own_quotients_products" AS SELECT * FROM read_parquet('data/atlas/own_quotients_products/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "backsliding_strips" AS SELECT * FROM read_parquet('data/atlas/backsliding_strips/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "boards" AS SELECT * FROM read_parquet('data/atlas/boards/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "regions" AS SELECT * FROM read_parquet('data/atlas/regions/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "clobber" AS SELECT * FROM read_parquet('data/atlas/clobber/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "octal_games" AS SELECT * FROM read_parquet('data/atlas/octal_games/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "day_three" AS SELECT * FROM read_parquet('data/atlas/day_three/part-*.parquet', hive_partitioning = false);
