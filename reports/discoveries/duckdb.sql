-- A DuckDB view of every table. Run it in the folder that holds data/.
-- This is plain DuckDB: a game is only its text here, and so is a count that is stored as digits.
-- To compare or sort either, use `cgt-census query`.
CREATE OR REPLACE VIEW "toads_ahead" AS SELECT * FROM read_parquet('data/discoveries/toads_ahead/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "toads_apart" AS SELECT * FROM read_parquet('data/discoveries/toads_apart/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "toads_split" AS SELECT * FROM read_parquet('data/discoveries/toads_split/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "toads_passed" AS SELECT * FROM read_parquet('data/discoveries/toads_passed/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "clobber_runs" AS SELECT * FROM read_parquet('data/discoveries/clobber_runs/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "clobber_lone" AS SELECT * FROM read_parquet('data/discoveries/clobber_lone/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "toppling_runs" AS SELECT * FROM read_parquet('data/discoveries/toppling_runs/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "toppling_pairs" AS SELECT * FROM read_parquet('data/discoveries/toppling_pairs/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "toppling_green" AS SELECT * FROM read_parquet('data/discoveries/toppling_green/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "push" AS SELECT * FROM read_parquet('data/discoveries/push/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "shove" AS SELECT * FROM read_parquet('data/discoveries/shove/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "cutcake" AS SELECT * FROM read_parquet('data/discoveries/cutcake/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "maundy_cake" AS SELECT * FROM read_parquet('data/discoveries/maundy_cake/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "hackenbush" AS SELECT * FROM read_parquet('data/discoveries/hackenbush/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "domineering" AS SELECT * FROM read_parquet('data/discoveries/domineering/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "cram" AS SELECT * FROM read_parquet('data/discoveries/cram/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "konane" AS SELECT * FROM read_parquet('data/discoveries/konane/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "amazons" AS SELECT * FROM read_parquet('data/discoveries/amazons/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "snort_stars" AS SELECT * FROM read_parquet('data/discoveries/snort_stars/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "snort_bipartite" AS SELECT * FROM read_parquet('data/discoveries/snort_bipartite/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "col_paths" AS SELECT * FROM read_parquet('data/discoveries/col_paths/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "col_cycles" AS SELECT * FROM read_parquet('data/discoveries/col_cycles/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "node_kayles" AS SELECT * FROM read_parquet('data/discoveries/node_kayles/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "node_kayles_ladders" AS SELECT * FROM read_parquet('data/discoveries/node_kayles_ladders/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "subtraction" AS SELECT * FROM read_parquet('data/discoveries/subtraction/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "partizan_subtraction" AS SELECT * FROM read_parquet('data/discoveries/partizan_subtraction/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "small_regions" AS SELECT * FROM read_parquet('data/discoveries/small_regions/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "small_regions_passed_over" AS SELECT * FROM read_parquet('data/discoveries/small_regions_passed_over/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "large_regions" AS SELECT * FROM read_parquet('data/discoveries/large_regions/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "large_regions_passed_over" AS SELECT * FROM read_parquet('data/discoveries/large_regions_passed_over/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "graphs" AS SELECT * FROM read_parquet('data/discoveries/graphs/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "graphs_passed_over" AS SELECT * FROM read_parquet('data/discoveries/graphs_passed_over/part-*.parquet', hive_partitioning = false);
