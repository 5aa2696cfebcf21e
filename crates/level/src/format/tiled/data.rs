//! The encodings of a tile layer. Nothing is unpacked beyond the size that the layer declares.

use std::borrow::Cow;
use std::io::{self, Read};

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use moonring_core::budget::Meter;
use moonring_core::text::{counted, quoted};
use moonring_core::{Error, Result};
use ruzstd::decoding::StreamingDecoder;

use super::super::tree::Node;

/// The `count` tiles of a layer, or of one of its chunks.
pub(super) fn tiles<'a>(
    data: Node<'a>,
    layer: Node,
    count: usize,
    meter: &mut Meter,
) -> Result<Cow<'a, [u32]>> {
    let tiles = match layer.get("encoding").text()?.trim().to_lowercase().as_str() {
        _ if data.is_list() => data.naturals()?,
        "csv" => csv(data, count, meter)?.into(),
        "base64" => base64(data.text()?, layer.get("compression").text()?.trim(), count)?.into(),
        other => {
            return Err(Error::invalid(format!("{} is no encoding (csv, base64)", quoted(other))));
        }
    };
    if tiles.len() != count {
        let found = counted(tiles.len(), "tile");
        return Err(Error::invalid(format!("there are {found} where its size says {count}")));
    }
    Ok(tiles)
}

fn csv(data: Node, count: usize, meter: &mut Meter) -> Result<Vec<u32>> {
    let text = data.text()?;
    let mut tiles = Vec::with_capacity(count.min(text.len()));
    let body = text.trim_end();
    for word in body.strip_suffix(',').unwrap_or(body).split(',').map(str::trim) {
        meter.spend(4)?;
        let Ok(tile) = word.parse() else {
            let error = Error::invalid(format!("{} is not the number of a tile", quoted(word)));
            return Err(data.at_byte(error, word.as_ptr().addr() - text.as_ptr().addr()));
        };
        tiles.push(tile);
    }
    Ok(tiles)
}

fn base64(text: &str, compression: &str, count: usize) -> Result<Vec<u32>> {
    let letters: String = text.split_whitespace().collect();
    let packed = STANDARD_PAD_INDIFFERENT.decode(letters);
    let packed =
        packed.map_err(|error| Error::invalid(format!("the base64 is damaged: {error}")))?;
    let mut bytes = Vec::new();
    let most = 4 * count as u64;
    let read =
        unpacker(&packed, compression, most).and_then(|r| r.take(most + 1).read_to_end(&mut bytes));
    match (read, bytes.as_chunks()) {
        (Err(error), _) => Err(Error::invalid(format!(
            "the {} data cannot be unpacked: {error}",
            quoted(compression)
        ))),
        _ if bytes.len() as u64 > most => Err(Error::too_large(format!(
            "the data unpacks past its size of {}",
            counted(count, "tile")
        ))),
        (_, (tiles, [])) => Ok(tiles.iter().copied().map(u32::from_le_bytes).collect()),
        _ => Err(Error::invalid("the data is cut short in the middle of a tile")),
    }
}

fn unpacker<'a>(packed: &'a [u8], compression: &str, size: u64) -> io::Result<Box<dyn Read + 'a>> {
    // zstd fills a whole window before it gives anything out.
    let window = (2 * size).max(8 << 20);
    Ok(match compression.to_lowercase().as_str() {
        "" => Box::new(packed),
        "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(packed)),
        "gzip" => Box::new(flate2::bufread::GzDecoder::new(packed)),
        "zstd" => Box::new(
            StreamingDecoder::new_with_max_window_size(packed, window).map_err(io::Error::other)?,
        ),
        _ => return Err(io::Error::other("the known compressions are zlib, gzip and zstd")),
    })
}
