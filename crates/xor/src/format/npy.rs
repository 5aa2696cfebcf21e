//! numpy's `.npy`: a Python dictionary that describes an array, then the array's memory.

use std::io::{self, Read, Write};

use moonring_core::budget::Budget;
use moonring_core::error::{Error, Result};
use moonring_core::text::quoted;
use yaml_rust2::YamlLoader;

use crate::bytes::{pack, unpack};
use crate::matrix::Matrix;

pub(super) const MAGIC: &[u8] = b"\x93NUMPY";
/// numpy itself reads no longer header.
const LONGEST_HEADER: usize = 10_000;
const ITEMS_AT_ONCE: usize = 1 << 16;

/// An array whose header has been read.
pub(super) struct Array<'a> {
    pub(super) shape: Vec<usize>,
    /// numpy's letter for the type: `b`, `u`, `i`, `f`, or `S` and `U` for text.
    pub(super) kind: u8,
    /// The bytes of an item.
    size: usize,
    is_big_endian: bool,
    by_columns: bool,
    input: &'a mut dyn Read,
}

fn fill(input: &mut dyn Read, bytes: &mut [u8]) -> Result<()> {
    input.read_exact(bytes).map_err(|error| match error.kind() {
        io::ErrorKind::UnexpectedEof => Error::invalid("the file ends before its array does"),
        _ => error.into(),
    })
}

impl<'a> Array<'a> {
    pub(super) fn open(input: &'a mut dyn Read) -> Result<Self> {
        let damaged = || Error::invalid("this is not an array as `numpy.save` writes it");
        let mut start = [0; 8];
        let mut len = [0; 4];
        fill(input, &mut start)?;
        match start.strip_prefix(MAGIC) {
            Some([1, _]) => fill(input, &mut len[..2])?,
            Some([2 | 3, _]) => fill(input, &mut len)?,
            _ => return Err(damaged()),
        }
        let len = Some(u32::from_le_bytes(len) as usize).filter(|&len| len <= LONGEST_HEADER);
        let mut header = vec![0; len.ok_or_else(damaged)?];
        fill(input, &mut header)?;
        // With its tuples as lists, the dictionary is YAML. It has no aliases, which could explode.
        let header = String::from_utf8_lossy(&header).replace('(', "[").replace(')', "]");
        let header = YamlLoader::load_from_str(&header.replace('*', "")).ok();
        let header = header.and_then(|mut all| all.pop()).ok_or_else(damaged)?;
        let length = |value: &yaml_rust2::Yaml| usize::try_from(value.as_i64()?).ok();
        let shape = header["shape"].as_vec().and_then(|sides| sides.iter().map(length).collect());
        let (shape, by_columns) =
            shape.zip(header["fortran_order"].as_bool()).ok_or_else(damaged)?;
        let name = header["descr"].as_str().unwrap_or("a record");
        let size = name.get(2..).and_then(|digits| digits.parse().ok());
        let (kind, size) = match (name.as_bytes().get(1), size) {
            (Some(&kind @ (b'b' | b'u' | b'i')), Some(size @ (1 | 2 | 4 | 8)))
            | (Some(&kind @ b'f'), Some(size @ (2 | 4 | 8)))
            | (Some(&kind @ b'S'), Some(size @ 1..=8)) => (kind, size),
            (Some(b'U'), Some(letters @ 1..=8)) => (b'U', 4 * letters),
            (Some(b'O'), _) => {
                return Err(Error::invalid(
                    "this array is pickled, and a pickle can run any code; save it with a type of \
                     numbers, or with `scipy.sparse.save_npz`",
                ));
            }
            _ => return Err(Error::invalid(format!("the type {} is not read", quoted(name)))),
        };
        Ok(Self { shape, kind, size, is_big_endian: name.starts_with('>'), by_columns, input })
    }

    pub(super) fn len(&self) -> usize {
        self.shape.iter().fold(1, |len, &side| side.saturating_mul(len))
    }

    /// The value of an item, if it is a whole number that is not negative.
    #[inline]
    fn value(&self, item: &[u8]) -> Option<u64> {
        let append = |word: u64, byte: &u8| word << 8 | u64::from(*byte);
        let word = if self.is_big_endian {
            item.iter().fold(0, append)
        } else {
            item.iter().rfold(0, append)
        };
        let (float, exact) = match (self.kind, self.size) {
            (b'b' | b'u', _) => return Some(word),
            (b'i', size) => return (word >> (8 * size - 1) == 0).then_some(word),
            // A half is a single with its exponent 112 too low.
            (b'f', 2) if word < 0x7c00 => {
                (f64::from(f32::from_bits((word as u32) << 13)) * 2_f64.powi(112), 11)
            }
            (b'f', 4) => (f64::from(f32::from_bits(word as u32)), f32::MANTISSA_DIGITS),
            (b'f', 8) => (f64::from_bits(word), f64::MANTISSA_DIGITS),
            _ => return None,
        };
        (float.fract() == 0.0 && (0.0..(1_u64 << exact) as f64).contains(&float))
            .then_some(float as u64)
    }

    /// All the items, in the order in which they are stored. Negative integers wrap if `signed`.
    pub(super) fn numbers(&mut self, signed: bool, budget: &Budget) -> Result<Vec<u64>> {
        budget.ensure_room(self.len().saturating_mul(8))?;
        let mut numbers = Vec::new();
        let mut bytes = Vec::new();
        let unused = 64_usize.saturating_sub(8 * self.size);
        let signed = signed && self.kind == b'i';
        self.kind = if signed { b'u' } else { self.kind };
        while numbers.len() < self.len() {
            bytes.resize((self.len() - numbers.len()).min(ITEMS_AT_ONCE) * self.size, 0);
            fill(self.input, &mut bytes)?;
            for item in bytes.chunks_exact(self.size) {
                let Some(value) = self.value(item) else {
                    let place = numbers.len() + 1;
                    let cause = format!("item {place} is not a whole number, or is negative");
                    return Err(Error::invalid(cause));
                };
                numbers.push(if signed {
                    ((value << unused) as i64 >> unused) as u64
                } else {
                    value
                });
            }
            budget.check()?;
        }
        self.finish().map(|()| numbers)
    }

    /// All the items of a list of floats.
    pub(super) fn floats(&mut self, budget: &Budget) -> Result<Vec<f64>> {
        let is_list = self.shape.iter().filter(|&&side| side != 1).count() <= 1;
        if !is_list || self.kind != b'f' || self.size < 4 {
            return Err(Error::invalid("expected a list of `float32` or `float64`"));
        }
        // Their bits are read as whole numbers are.
        self.kind = b'u';
        let size = self.size;
        let float = |bits| {
            if size == 4 { f32::from_bits(bits as u32).into() } else { f64::from_bits(bits) }
        };
        Ok(self.numbers(false, budget)?.into_iter().map(float).collect())
    }

    /// An array of one dimension is a row.
    pub(super) fn matrix(&mut self, budget: &Budget) -> Result<Matrix> {
        let (rows, columns) = match self.shape[..] {
            [columns] => (1, columns),
            [rows, columns] if self.by_columns => (columns, rows),
            [rows, columns] => (rows, columns),
            _ => {
                let cause = format!("a matrix has 2 dimensions, not {}", self.shape.len());
                return Err(Error::invalid(cause));
            }
        };
        let is_turned = self.by_columns && self.shape.len() == 2;
        let mut matrix = Matrix::zeros_if_room(rows, columns, budget)?;
        let mut meter = budget.meter();
        let mut words = vec![0; if rows == 0 { 0 } else { matrix.words_per_row() }];
        let mut bytes = Vec::new();
        let mut bits = Vec::new();
        for row in 0..if columns == 0 { 0 } else { rows } {
            for (index, words) in words.chunks_mut(ITEMS_AT_ONCE / 64).enumerate() {
                let first = index * ITEMS_AT_ONCE;
                bytes.resize((columns - first).min(ITEMS_AT_ONCE) * self.size, 0);
                fill(self.input, &mut bytes)?;
                meter.progress(bytes.len() / 4 + 4, "rows", row)?;
                if self.size == 1 && self.kind != b'S' && pack(&bytes, 0, words) {
                    continue;
                }
                bits.clear();
                let bit = |item| self.value(item).map_or(2, |value| value.min(2) as u8);
                bits.extend(bytes.chunks_exact(self.size).map(bit));
                if !pack(&bits, 0, words) {
                    let column = first + bits.iter().take_while(|&&bit| bit < 2).count();
                    return Err(if is_turned {
                        not_a_bit(column, row)
                    } else {
                        not_a_bit(row, column)
                    });
                }
            }
            matrix.write_row(row, &words);
        }
        self.finish()?;
        if is_turned { matrix.transpose(budget) } else { Ok(matrix) }
    }

    /// Reading to the end also makes an archive compare its checksum.
    fn finish(&mut self) -> Result<()> {
        match self.input.read(&mut [0])? {
            0 => Ok(()),
            _ => Err(Error::invalid("the file goes on after its array")),
        }
    }
}

/// The only item of an array, which is text.
pub(super) fn word(array: &mut Array) -> Result<String> {
    let mut bytes = vec![0; array.size];
    fill(array.input, &mut bytes)?;
    Ok(bytes.into_iter().filter(|&byte| byte != 0).map(char::from).collect())
}

pub(super) fn not_a_bit(row: usize, column: usize) -> Error {
    Error::invalid(format!("the entry in row {}, column {} is not 0 or 1", row + 1, column + 1))
}

pub(super) fn read(input: &mut dyn Read, budget: &Budget) -> Result<Matrix> {
    Array::open(&mut io::BufReader::new(input))?.matrix(budget)
}

/// `shape` is what stands within the brackets of its tuple.
pub(super) fn write_header(out: &mut dyn Write, kind: &str, shape: &str) -> io::Result<()> {
    let header = format!("{{'descr': '{kind}', 'fortran_order': False, 'shape': ({shape}), }}");
    let before = MAGIC.len() + 4;
    let len = (before + header.len() + 1).next_multiple_of(64) - before;
    out.write_all(&[MAGIC, &[1, 0], &(len as u16).to_le_bytes()].concat())?;
    writeln!(out, "{header:0$}", len - 1)
}

pub(super) fn write(matrix: &Matrix, out: &mut dyn Write) -> io::Result<()> {
    write_header(out, "|u1", &format!("{}, {}", matrix.rows(), matrix.columns()))?;
    let mut bytes = Vec::new();
    for row in 0..if matrix.columns() == 0 { 0 } else { matrix.rows() } {
        bytes.resize(matrix.columns(), 0);
        unpack(matrix.row(row).words(), 0, &mut bytes);
        out.write_all(&bytes)?;
    }
    Ok(())
}
