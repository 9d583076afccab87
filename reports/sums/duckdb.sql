-- A DuckDB view of every table. Run it in the folder that holds data/.
-- This is plain DuckDB: a game is only its text here, and so is a count that is stored as digits.
-- To compare or sort either, use `cgt-census query`.
CREATE OR REPLACE VIEW "games" AS SELECT * FROM read_parquet('data/sums/games/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "boards" AS SELECT * FROM read_parquet('data/sums/boards/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "turned_boards" AS SELECT * FROM read_parquet('data/sums/turned_boards/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "compounds" AS SELECT * FROM read_parquet('data/sums/compounds/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "form_compounds" AS SELECT * FROM read_parquet('data/sums/form_compounds/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "differences" AS SELECT * FROM read_parquet('data/sums/differences/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "nimber_comparisons" AS SELECT * FROM read_parquet('data/sums/nimber_comparisons/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "cuts" AS SELECT * FROM read_parquet('data/sums/cuts/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "stalks" AS SELECT * FROM read_parquet('data/sums/stalks/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "company" AS SELECT * FROM read_parquet('data/sums/company/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "brackets" AS SELECT * FROM read_parquet('data/sums/brackets/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "self_negative_sums" AS SELECT * FROM read_parquet('data/sums/self_negative_sums/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "substitutions" AS SELECT * FROM read_parquet('data/sums/substitutions/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "translations" AS SELECT * FROM read_parquet('data/sums/translations/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "comparisons" AS SELECT * FROM read_parquet('data/sums/comparisons/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "antichains" AS SELECT * FROM read_parquet('data/sums/antichains/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "reductions" AS SELECT * FROM read_parquet('data/sums/reductions/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "reduced_pairs" AS SELECT * FROM read_parquet('data/sums/reduced_pairs/part-*.parquet', hive_partitioning = false);
