//! `.npz`: a zip archive of arrays, which are a sparse matrix of scipy's or else one dense matrix.

use std::io::{self, BufReader, BufWriter, Read, Write};

use flate2::bufread::DeflateDecoder;
use flate2::write::DeflateEncoder;
use moonring_core::budget::Budget;
use moonring_core::error::{Error, Result};
use moonring_core::text::{counted, listed, quoted};
use rawzip::{CompressionMethod, ZipArchive, ZipArchiveWriter, ZipSliceEntry};

use super::npy::{self, Array, not_a_bit, write_header};
use crate::matrix::Matrix;
use crate::matrix::sparse::positions::Positions;

pub(super) const MAGIC: &[u8] = b"PK\x03\x04";

struct Member<'a> {
    name: String,
    method: CompressionMethod,
    entry: ZipSliceEntry<'a>,
}

struct Archive<'a> {
    members: Vec<Member<'a>>,
    budget: &'a Budget,
}

pub(super) fn read(input: &mut dyn Read, budget: &Budget) -> Result<Matrix> {
    let damaged = |error| Error::invalid(format!("this zip archive is damaged: {error}"));
    let bytes = moonring_core::file::read_all(input, 0, budget)?;
    let mut archive = Archive { members: Vec::new(), budget };
    let zip = ZipArchive::from_slice(&bytes[..]).map_err(damaged)?;
    let mut records = zip.entries();
    while let Some(record) = records.next_entry().map_err(damaged)? {
        let path = record.file_path();
        if let Some(name) = path.as_bytes().strip_suffix(b".npy") {
            let entry = zip.get_entry(record.wayfinder()).map_err(damaged)?;
            let name = String::from_utf8_lossy(name).into_owned();
            archive.members.push(Member { name, method: record.compression_method(), entry });
        }
    }
    match &archive.members[..] {
        [only] => only.open(|array| array.matrix(budget)),
        _ if archive.member("format").is_ok() => archive.sparse(),
        [] => Err(Error::invalid("this is a zip archive with no array in it; export CSV instead")),
        members => {
            let names = listed(members.iter().map(|member| quoted(&member.name)), 6);
            let count = counted(members.len(), "array");
            Err(Error::invalid(format!("this holds {count}, {names}; save each to its own file")))
        }
    }
}

impl Member<'_> {
    fn open<T>(&self, read: impl FnOnce(&mut Array) -> Result<T>) -> Result<T> {
        let unpacked: Box<dyn Read> = match self.method {
            CompressionMethod::STORE => Box::new(self.entry.data()),
            CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(self.entry.data())),
            _ => return Err(Error::invalid("this archive is not compressed as numpy does it")),
        };
        read(&mut Array::open(&mut BufReader::new(self.entry.verifying_reader(unpacked)))?)
    }
}

fn inconsistent() -> Error {
    Error::invalid("the arrays of this sparse matrix do not agree with one another")
}

impl Archive<'_> {
    fn member(&self, name: &str) -> Result<&Member<'_>> {
        let member = self.members.iter().find(|member| member.name == name);
        member.ok_or_else(|| Error::invalid(format!("this sparse matrix has no array `{name}`")))
    }

    /// The items of an array, its shape, and whether it is of booleans.
    fn array(&mut self, name: &str) -> Result<(Vec<u64>, Vec<usize>, bool)> {
        self.member(name)?.open(|array| {
            Ok((array.numbers(true, self.budget)?, array.shape.clone(), array.kind == b'b'))
        })
    }

    fn indices(&mut self, name: &str) -> Result<Vec<usize>> {
        let index = |number| usize::try_from(number).unwrap_or(usize::MAX);
        Ok(self.array(name)?.0.into_iter().map(index).collect())
    }

    fn sparse(&mut self) -> Result<Matrix> {
        let layout = self.member("format")?.open(npy::word)?;
        let (rows, columns) = match self.indices("shape")?[..] {
            [rows, columns] => (rows, columns),
            ref shape => {
                let cause = format!("a matrix has 2 dimensions, not {}", shape.len());
                return Err(Error::invalid(cause));
            }
        };
        let mut matrix = Positions::new(rows, columns, 0, self.budget)?;
        let mut ones = Vec::new();
        let (data, shape, is_boolean) = self.array("data")?;
        let mut meter = self.budget.meter();
        let mut place = |row: usize, column: usize, item: usize| match data.get(item) {
            Some(0) => Ok(meter.spend(1)?),
            None => Err(inconsistent()),
            _ if row >= rows || column >= columns => Err(inconsistent()),
            Some(1) => {
                meter.budget.push(&mut ones, (row as u64) << 32 | column as u64)?;
                Ok(meter.spend(8)?)
            }
            _ => Err(not_a_bit(row, column)),
        };
        match (&layout[..], &shape[..]) {
            ("csr", [_]) => self.blocks(rows, 1, 1, &mut place)?,
            ("csc", [_]) => self.blocks(columns, 1, 1, &mut |c, r, item| place(r, c, item))?,
            ("bsr", &[_, height, width]) if height > 0 => {
                self.blocks(rows, height, width, &mut place)?;
            }
            ("coo", &[len]) => {
                let places = match self.member("coords") {
                    Ok(_) => self.indices("coords")?,
                    Err(_) => [self.indices("row")?, self.indices("col")?].concat(),
                };
                (places.len() == 2 * len).then_some(()).ok_or_else(inconsistent)?;
                (0..len).try_for_each(|item| place(places[item], places[len + item], item))?;
            }
            ("dia", &[_, len]) => {
                for (diagonal, offset) in self.array("offsets")?.0.into_iter().enumerate() {
                    for column in 0..len.min(columns) {
                        let row = column.wrapping_sub(offset as usize);
                        if row < rows {
                            place(row, column, diagonal * len + column)?;
                        }
                    }
                }
            }
            ("csr" | "csc" | "bsr" | "coo" | "dia", _) => return Err(inconsistent()),
            _ => return Err(Error::invalid(format!("{} is no sparse format", quoted(&layout)))),
        }
        // Entries in the same place add up, as in scipy.
        ones.sort_unstable();
        for same in ones.chunk_by(u64::eq) {
            let [row, column] =
                [same[0] >> 32, same[0] & u64::from(u32::MAX)].map(|at| at as usize);
            if same.len() > 1 && !is_boolean {
                return Err(not_a_bit(row, column));
            }
            matrix.flip(row, column)?;
        }
        matrix.finish()
    }

    /// Visits the row, the column and the item of each entry of compressed rows of blocks.
    fn blocks(
        &mut self,
        rows: usize,
        height: usize,
        width: usize,
        place: &mut dyn FnMut(usize, usize, usize) -> Result<()>,
    ) -> Result<()> {
        let starts = self.indices("indptr")?;
        let indices = self.indices("indices")?;
        if starts.len() != rows / height + 1 || starts[0] != 0 {
            return Err(inconsistent());
        }
        let size = height.saturating_mul(width);
        for (row, range) in starts.windows(2).enumerate() {
            let columns = indices.get(range[0]..range[1]).ok_or_else(inconsistent)?;
            for (column, block) in columns.iter().zip(range[0]..) {
                for at in 0..size {
                    let across = column.saturating_mul(width).saturating_add(at % width);
                    place(row * height + at / width, across, block * size + at)?;
                }
            }
        }
        Ok(())
    }
}

/// As compressed rows.
pub(super) fn write(matrix: &Matrix, out: &mut dyn Write) -> io::Result<()> {
    let mut zip = ZipArchiveWriter::new(out);
    let mut member =
        |name: &str, kind, shape: &str, size, items: &mut dyn Iterator<Item = usize>| {
            let file = zip.new_file(name).compression_method(CompressionMethod::DEFLATE);
            let (mut entry, config) = file.start().map_err(io::Error::other)?;
            let packer = DeflateEncoder::new(&mut entry, flate2::Compression::fast());
            let mut array = BufWriter::new(config.wrap(packer));
            write_header(&mut array, kind, shape)?;
            for item in items {
                array.write_all(&(item as u64).to_le_bytes()[..size])?;
            }
            let array = array.into_inner().map_err(io::IntoInnerError::into_error)?;
            let (packer, descriptor) = array.finish().map_err(io::Error::other)?;
            packer.finish()?;
            entry.finish(descriptor).map(drop).map_err(io::Error::other)
        };
    let rows = matrix.rows();
    let ones = matrix.count_ones();
    let ends = (0..rows).scan(0, |end, row| {
        *end += matrix.ones_in(row).count();
        Some(*end)
    });
    let each_one = format!("{ones},");
    member("format.npy", "|S3", "", 1, &mut b"csr".iter().map(|&letter| letter.into()))?;
    member("shape.npy", "<i8", "2,", 8, &mut [rows, matrix.columns()].into_iter())?;
    member("indptr.npy", "<i8", &format!("{},", rows + 1), 8, &mut [0].into_iter().chain(ends))?;
    member("indices.npy", "<i8", &each_one, 8, &mut matrix.ones().map(|(_, column)| column))?;
    member("data.npy", "|u1", &each_one, 1, &mut std::iter::repeat_n(1, ones))?;
    zip.finish().map(drop).map_err(io::Error::other)
}
