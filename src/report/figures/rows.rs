//! The rows of a query's answer, as a figure reads them.

use crate::game::partition::Partition;
use crate::store::Cell;

/// The rows that share each text of a column, in order of first appearance.
pub(super) fn rows_by_column<'a>(
    rows: impl IntoIterator<Item = &'a Vec<Cell>>,
    column: usize,
) -> Vec<(String, Vec<&'a Vec<Cell>>)> {
    let rows: Vec<&Vec<Cell>> = rows.into_iter().collect();
    let groups = Partition::by_key(rows.iter().map(|row| row[column].to_string())).members();
    let named = |group: Vec<usize>| {
        let name = rows[group[0]][column].to_string();
        (name, Vec::from_iter(group.into_iter().map(|row| rows[row])))
    };
    groups.into_iter().map(named).collect()
}
