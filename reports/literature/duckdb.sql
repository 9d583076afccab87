-- A DuckDB view of every table. Run it in the folder that holds data/.
CREATE OR REPLACE VIEW "regions" AS SELECT * FROM read_parquet('data/literature/regions/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "hot_board" AS SELECT * FROM read_parquet('data/literature/hot_board/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "two_gaps" AS SELECT * FROM read_parquet('data/literature/two_gaps/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "three_gaps_two_frogs" AS SELECT * FROM read_parquet('data/literature/three_gaps_two_frogs/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "three_gaps_three_frogs" AS SELECT * FROM read_parquet('data/literature/three_gaps_three_frogs/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "strips" AS SELECT * FROM read_parquet('data/literature/strips/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "long_jumps" AS SELECT * FROM read_parquet('data/literature/long_jumps/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "cooling" AS SELECT * FROM read_parquet('data/literature/cooling/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "alternating_rows" AS SELECT * FROM read_parquet('data/literature/alternating_rows/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "two_rows" AS SELECT * FROM read_parquet('data/literature/two_rows/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "more_rows" AS SELECT * FROM read_parquet('data/literature/more_rows/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "cram" AS SELECT * FROM read_parquet('data/literature/cram/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "nogo" AS SELECT * FROM read_parquet('data/literature/nogo/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "periods" AS SELECT * FROM read_parquet('data/literature/periods/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "grundy_heaps" AS SELECT * FROM read_parquet('data/literature/grundy_heaps/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "stars" AS SELECT * FROM read_parquet('data/literature/stars/part-*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW "double_star" AS SELECT * FROM read_parquet('data/literature/double_star/part-*.parquet', hive_partitioning = false);
