-- A DuckDB view of every table. Run it in the folder that holds data/.
CREATE OR REPLACE VIEW "coin_rows" AS SELECT * FROM read_parquet('data/atlas/coin_rows/*.parquet');
CREATE OR REPLACE VIEW "coin_counts" AS SELECT * FROM read_parquet('data/atlas/coin_counts/*.parquet');
CREATE OR REPLACE VIEW "strips" AS SELECT * FROM read_parquet('data/atlas/strips/*.parquet');
CREATE OR REPLACE VIEW "boards" AS SELECT * FROM read_parquet('data/atlas/boards/*.parquet');
CREATE OR REPLACE VIEW "day_three" AS SELECT * FROM read_parquet('data/atlas/day_three/*.parquet');
