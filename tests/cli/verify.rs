//! `verify` on a part that is intact, and wrong.

use std::fs::File;
use std::path::Path;
use std::sync::Arc;

use arrow::array::{ArrayRef, AsArray, RecordBatch, StringArray};
use parquet::arrow::ArrowWriter;
use parquet::arrow::arrow_reader::ParquetRecordBatchReaderBuilder;
use parquet::file::metadata::KeyValue;
use sha2::{Digest, Sha256};

use crate::support::{COINS, Folder};

/// Writes a part again with one text changed, and seals it as the manual describes.
fn alter_and_reseal(part: &Path, column: &str, row: usize, text: &str) {
    let reader = ParquetRecordBatchReaderBuilder::try_new(File::open(part).unwrap()).unwrap();
    let batch = reader
        .with_batch_size(1 << 16)
        .build()
        .unwrap()
        .next()
        .unwrap()
        .unwrap();
    let mut columns: Vec<ArrayRef> = batch.columns().to_vec();
    let altered = &mut columns[batch.schema().index_of(column).unwrap()];
    let mut texts: Vec<Option<&str>> = batch[column].as_string::<i32>().iter().collect();
    assert_ne!(texts[row], Some(text));
    texts[row] = Some(text);
    *altered = Arc::new(StringArray::from(texts));

    let schema = Arc::new(arrow::datatypes::Schema::new(
        batch.schema().fields().clone(),
    ));
    let blank_seal = format!(
        "cgt-census-seal:{}/{}:{}",
        part.parent().unwrap().file_name().unwrap().display(),
        part.file_name().unwrap().display(),
        "0".repeat(64)
    );
    let mut writer = ArrowWriter::try_new(Vec::new(), schema.clone(), None).unwrap();
    writer
        .write(&RecordBatch::try_new(schema, columns).unwrap())
        .unwrap();
    writer.append_key_value_metadata(KeyValue::new("cgt-census".to_owned(), blank_seal.clone()));
    let mut bytes = writer.into_inner().unwrap();

    let hash: String = Sha256::digest(&bytes)
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect();
    let end = blank_seal.len()
        + bytes
            .windows(blank_seal.len())
            .position(|seal| seal == blank_seal.as_bytes())
            .unwrap();
    bytes[end - hash.len()..end].copy_from_slice(hash.as_bytes());
    std::fs::write(part, bytes).unwrap();
}

#[test]
fn a_wrong_row_in_a_resealed_part_is_caught() {
    let table = |keys: &str| format!("[tables.rows]\n{keys}");
    for (pipeline, column, wrong) in [
        (
            table("census = 'positions'\nruleset = 'toads-and-frogs'\nsize = 4"),
            "value",
            "1/4",
        ),
        (
            table("census = 'values'\nruleset = 'value'\nsize = 2"),
            "reduced",
            "5",
        ),
        (
            table("census = 'comparisons'\nruleset = 'value'\nsize = 2"),
            "relation",
            "?",
        ),
        (
            table("census = 'antichain'\nruleset = 'value'\nsize = 2"),
            "value",
            "5",
        ),
        (COINS.replace("to = 6", "to = 2"), "signature", "{7}"),
    ] {
        let folder = Folder::solved(&pipeline);
        folder
            .run(&["verify", "p.toml", "--sample", "1000"])
            .exits(0);
        alter_and_reseal(&folder.parts()[0], column, 7, wrong);
        // The part passes for intact, so a run keeps it and lists it in the manifest.
        folder.run(&["run", "p.toml"]).exits(0).says("(0 written");
        let fault = format!("row 7 has {column} = {wrong}, and the plain solver gives");
        folder
            .run(&["verify", "p.toml", "--sample", "1000"])
            .exits(1)
            .says(&fault);
    }
}

#[test]
fn a_wrong_certificate_in_a_resealed_part_is_caught() {
    let pipeline =
        "[tables.rows]\ncensus = 'quotients'\nruleset = 'value'\ngames = ['*2', '1 + -1']";
    for (table, column, row, wrong, fault) in [
        ("rows_elements", "outcome", 0, "P", "the checker refuses"),
        ("rows_elements", "outcome", 6, "R", "the checker refuses"),
        ("rows_elements", "outcome", 1, "?", "is no outcome"),
        ("rows_options", "parts", 0, "2", "parts = \"2\" where"),
        ("rows_generators", "word", 1, "a", "word = \"a\" where"),
        ("rows", "presentation", 0, "Z", "presentation = \"Z\" where"),
        ("rows", "subset", 0, "reduced", "subset = \"reduced\" where"),
        ("rows_products", "subset", 3, "reduced", "where \"all\""),
        ("rows", "verdict", 1, "finite", "a row is missing"),
        ("rows", "verdict", 0, "unknown", "elements = \"6\" where"),
    ] {
        let folder = Folder::solved(pipeline);
        let parts = folder.files(&format!("data/p/{table}"));
        let part = Path::new("data/p")
            .join(table)
            .join(parts.keys().next().unwrap());
        alter_and_reseal(&folder.path(part), column, row, wrong);
        folder.run(&["run", "p.toml"]).exits(0).says("(0 written");
        folder.run(&["verify", "p.toml"]).exits(1).says(fault);
    }
}
