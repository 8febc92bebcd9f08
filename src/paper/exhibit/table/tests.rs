use super::*;
use crate::pdf::fixture::Draft;

/// Each sub-table as its head and rows, with `|` between the cells.
fn recovered(draft: Draft) -> Vec<Vec<String>> {
    let paper = crate::paper::tests::read(draft);
    let line = |row: &Row| {
        let cells = row.cells.iter();
        let texts = cells.map(|cell| cell.as_ref().map_or("", |cell| &cell.text));
        texts.collect::<Vec<_>>().join("|")
    };
    let lines = |table: Table| {
        let head = table.headers.join("|");
        [head]
            .into_iter()
            .chain(table.rows.iter().map(line))
            .collect()
    };
    let tables = read(&paper, &paper.exhibits[0]);
    tables.into_iter().map(lines).collect()
}

fn of(rows: &[&str]) -> Vec<Vec<String>> {
    recovered(Draft::paper().table("Table 1: Latency.", rows))
}

#[test]
fn a_label_of_several_rows_goes_to_each() {
    let centred = [
        "Model|System|Time",
        "|Tern|1.0",
        "Small|Skua|2.0",
        "|Wren|3.0",
        "|Tern|4.0",
        "Large|Skua|5.0",
        "|Wren|6.0",
    ];
    let table = &of(&centred)[0];
    assert_eq!(table[3..5], ["Small|Wren|3.0", "Large|Tern|4.0"]);

    let on_top = [
        "Model|System|Time",
        "Small|Tern|1.0",
        "|Wren|3.0",
        "Large|Tern|4.0",
        "|Wren|6.0",
    ];
    assert_eq!(of(&on_top)[0][2..4], ["Small|Wren|3.0", "Large|Tern|4.0"]);
}

#[test]
fn wrapped_cells_are_joined_and_subheadings_are_no_rows() {
    let rows = ["System|Time", "Batched", "Tern|1.0", "(tuned)", "Wren|3.0"];
    assert_eq!(of(&rows), [["System|Time", "Tern (tuned)|1.0", "Wren|3.0"]]);
}

#[test]
fn a_second_line_of_names_belongs_to_the_head() {
    let rows = [
        "System|Peak|Mean",
        "|memory|latency",
        "Tern|1.0|2.0",
        "Wren|3.0|4.0",
    ];
    assert_eq!(of(&rows)[0][0], "System|Peak memory|Mean latency");
}

#[test]
fn numbers_with_no_names_above_them_are_left_unread() {
    let rows = ["System", "Tern|1.0|2.0", "Wren|3.0|4.0"];
    assert_eq!(of(&rows), [[""; 0]; 0]);
}
