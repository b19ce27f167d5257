//! Columns from Arrow, through its C stream interface.

use std::sync::Arc;

use arrow_array::ffi_stream::{FFI_ArrowArrayStream, RecordBatchStreamReader};
use arrow_array::types::{Int8Type, Int32Type, UInt32Type};
use arrow_array::*;
use arrow_schema::{ArrowError, Field, Schema};
use reducta::table::{Column, Columns, Kind, Row};
use reducta::{Control, Result};

/// Reads a column `x` that comes in these chunks.
fn read(chunks: Vec<ArrayRef>, ordered: bool, ignored: &[String]) -> Result<Column> {
    let field = Field::new("x", chunks[0].data_type().clone(), true).with_dict_is_ordered(ordered);
    let schema = Arc::new(Schema::new(vec![field]));
    let batches: Vec<_> = chunks.into_iter().map(|chunk| RecordBatch::try_new(schema.clone(), vec![chunk])).collect();
    let stream = FFI_ArrowArrayStream::new(Box::new(RecordBatchIterator::new(batches, schema)));
    let columns = Columns::from_arrow(RecordBatchStreamReader::try_new(stream).unwrap(), ignored, &Control::default());
    Ok(columns?.as_slice()[0].clone())
}

fn cells(column: &Column) -> Vec<Option<String>> {
    (0..column.rows()).map(|row| column.domain().label(column.value(Row::new(row))).map(Into::into)).collect()
}

/// Holds slices of an array, as several batches, against the same cells spelled out.
fn assert_reads(array: impl Array + 'static, spelled: impl Iterator<Item = Option<String>>, kind: Kind) {
    let (array, spelled): (ArrayRef, Vec<_>) = (Arc::new(array), spelled.collect());
    let ranges = [3..20, 0..0, 9..array.len(), 1..2];
    let column = read(ranges.iter().map(|range| array.slice(range.start, range.len())).collect(), false, &[]).unwrap();
    let wanted: Vec<_> = ranges.into_iter().flat_map(|range| spelled[range].to_vec()).collect();
    assert!(cells(&column) == wanted, "{}", array.data_type());
    assert_eq!(column.domain().kind(), kind, "{}", array.data_type());
}

#[test]
fn every_type_is_read_with_nulls_offsets_and_several_batches() {
    for null_in in [4, u32::MAX] {
        let mut rng = fastrand::Rng::with_seed(1);
        let numbers: Vec<_> = (0..5000).map(|_| (rng.u32(..null_in) > 0).then(|| rng.u16(..400))).collect();
        macro_rules! numbers {
            ($($array:ty: $convert:expr, $kind:ident;)*) => {$(
                let cells = || numbers.iter().map(|cell| cell.map($convert));
                assert_reads(cells().collect::<$array>(), cells().map(|c| c.map(|c| c.to_string())), Kind::$kind);
            )*};
        }
        numbers! {
            Int8Array: |n| n as i8, Whole;
            Int16Array: |n| -(n as i16), Whole;
            Int32Array: i32::from, Whole;
            Int64Array: |n| i64::MIN + i64::from(n), Whole;
            UInt8Array: |n| n as u8, Whole;
            UInt16Array: |n| n, Whole;
            UInt32Array: |n| u32::MAX - u32::from(n), Whole;
            UInt64Array: u64::from, Whole;
            UInt64Array: |n| u64::MAX - u64::from(n), Whole;
            Float32Array: |n| f32::from(n) / 4.0, Fractional;
            Float64Array: |n| f64::from(n) / 10.0, Fractional;
            BooleanArray: |n| n % 2 == 0, Symbols;
        }
        let text = |n: u16| if n == 0 { String::new() } else { format!("{}{n}", "é".repeat(usize::from(n % 9))) };
        let texts: Vec<_> = numbers.iter().map(|cell| cell.map(text)).collect();
        let (borrowed, spelled) = (|| texts.iter().map(Option::as_deref), || texts.iter().cloned());
        assert_reads(borrowed().collect::<StringArray>(), spelled(), Kind::Symbols);
        assert_reads(borrowed().collect::<LargeStringArray>(), spelled(), Kind::Symbols);
        assert_reads(borrowed().collect::<StringViewArray>(), spelled(), Kind::Symbols);
        assert_reads(borrowed().collect::<DictionaryArray<Int32Type>>(), spelled(), Kind::Symbols);
        let keys = numbers.iter().map(|cell| cell.map(u32::from)).collect();
        let views = Arc::new(StringViewArray::from_iter_values((0..400).map(text)));
        assert_reads(DictionaryArray::<UInt32Type>::new(keys, views), spelled(), Kind::Symbols);
        let lists = numbers.iter().map(|cell| cell.map(|n| [Some(i32::from(n) + 1), None, Some(0)]));
        let sets = numbers.iter().map(|cell| cell.map(|n| format!("0|{}", n + 1)));
        assert_reads(ListArray::from_iter_primitive::<Int32Type, _, _>(lists), sets, Kind::Symbols);
    }
    assert_reads(NullArray::new(30), std::iter::repeat_n(None, 30), Kind::Symbols);
}

#[test]
fn batches_may_have_dictionaries_of_their_own() {
    let chunk = |keys: Vec<i8>, values: Vec<Option<&str>>| -> ArrayRef {
        Arc::new(DictionaryArray::<Int8Type>::new(keys.into(), Arc::new(StringArray::from(values))))
    };
    let chunks = vec![chunk(vec![1, 0], vec![Some("low"), Some("mid")]), chunk(vec![0, 1], vec![Some("high"), None])];
    let column = read(chunks, true, &[]).unwrap();
    assert_eq!(cells(&column), [Some("mid"), Some("low"), Some("high"), None].map(|cell| cell.map(String::from)));
    assert_eq!(column.domain().kind(), Kind::Ranks);
    assert_eq!([0, 1, 2].map(|row| column.value(Row::new(row)).0), [1, 0, 2]);
}

#[test]
fn an_unsupported_type_names_its_column_unless_that_is_ignored() {
    let dates = || vec![Arc::new(Date32Array::from(vec![1, 2])) as ArrayRef];
    let message = read(dates(), false, &[]).unwrap_err().to_string();
    assert!(message.contains("column `x`") && message.contains("Date32"), "{message}");
    assert_eq!(read(dates(), false, &["x".to_owned()]).unwrap().rows(), 2);
}

#[test]
fn a_failure_of_the_producer_is_passed_on() {
    let failure = [Err(ArrowError::ComputeError("the disk is gone".to_owned()))];
    let batches = RecordBatchIterator::new(failure, Arc::new(Schema::empty()));
    let message = Columns::from_arrow(batches, &[], &Control::default()).unwrap_err().to_string();
    assert!(message.contains("the disk is gone"), "{message}");
}
