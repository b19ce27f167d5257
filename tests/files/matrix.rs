//! Columns from a matrix.

use reducta::Control;
use reducta::table::{Column, Columns, Order, Row};

#[test]
fn a_matrix_in_either_order_has_the_columns_that_its_cells_make_one_by_one() {
    let mut random = fastrand::Rng::with_seed(1);
    for (rows, width, threads) in [(0, 3, 1), (4, 0, 1), (1, 1, 1), (513, 17, 1), (3, 9000, 1), (40_000, 20, 2)] {
        let names: Vec<_> = (0..width).map(|index| format!("c{index}")).collect();
        let names: Vec<_> = names.iter().map(String::as_str).collect();
        let by_columns: Vec<_> = (0..rows * width).map(|_| [i16::MIN, -1, 0, 300][random.usize(..4)]).collect();
        let by_rows: Vec<_> = (0..rows * width).map(|at| by_columns[at % width * rows + at / width]).collect();
        for (cells, order) in [(&by_columns, Order::Columns), (&by_rows, Order::Rows)] {
            let columns =
                Columns::from_matrix(&names, cells, order, &Control { threads, ..Control::default() }).unwrap();
            assert_eq!(columns.as_slice().len(), width);
            for (index, name) in names.iter().enumerate() {
                let cells = by_columns[index * rows..][..rows].iter().map(|&cell| Some(cell.into()));
                let (found, wanted) = (columns.get(name).unwrap(), Column::from_integers(name, cells).unwrap());
                assert_eq!(found.domain(), wanted.domain());
                assert!((0..rows).map(Row::new).all(|row| found.value(row) == wanted.value(row)));
            }
        }
    }
    let ragged = Columns::from_matrix(&["a", "b"], &[1.5, 2.0, 3.0], Order::Rows, &Control::default());
    assert!(ragged.unwrap_err().to_string().contains("3 cells do not make rows of 2 columns"));
}

#[test]
fn whole_numbers_keep_their_values_whatever_their_range_and_order() {
    let (mut rng, pool) = (fastrand::Rng::with_seed(1), [i64::MIN, i64::MIN + 1, -1, 0, 3, i64::MAX - 1, i64::MAX]);
    for _ in 0..1000 {
        let cells: Vec<_> = (0..rng.usize(1..5)).map(|_| pool.get(rng.usize(..9)).copied()).collect();
        let column = Column::from_integers("x", cells.iter().copied()).unwrap();
        let read = |row| column.domain().label(column.value(Row::new(row))).map(|label| label.parse().unwrap());
        assert_eq!((0..cells.len()).map(read).collect::<Vec<_>>(), cells);
    }
}
