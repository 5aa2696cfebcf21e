//! The kinds of file that moonring writes, and how an earlier one of each is known.

use std::path::Path;

/// What an [`Output`](super::Output) will hold.
#[derive(Clone, Copy, Debug)]
pub struct FileKind {
    /// For messages, as in "an SVG picture".
    pub name: &'static str,
    /// The endings that promise this kind, in lower case and without the dot.
    pub endings: &'static [&'static str],
    /// Whether a file that begins with these bytes is of this kind. They are its first 64 KB.
    pub begins_like: fn(&[u8]) -> bool,
}

/// The endings that tell other programs which format a file has. Any other promises nothing.
const FORMAT_ENDINGS: &str = "tmx tmj tsx tsj tx tj world tiled-project ldtk ldtkl map dot gv \
    xsb sok toml json jsonl ndjson yaml yml xml ini csv tsv xls xlsx ods parquet h5 hdf5 mat db \
    sqlite pkl pickle bits pbm mtx mm alist dimacs cnf xnf npy npz dem stim b8 01 svg svgz png \
    jpg jpeg gif bmp webp tif tiff pgm ppm eps pdf html htm md tex doc docx gz bz2 xz zst zip 7z \
    tar tgz c cc cpp h hpp rs py java js ts sh";

impl FileKind {
    /// A picture.
    pub const SVG: Self = Self {
        name: "an SVG picture",
        endings: &["svg"],
        begins_like: |start| first_element(start).starts_with("svg"),
    };

    /// A web page.
    pub const HTML: Self = Self {
        name: "an HTML page",
        endings: &["html", "htm"],
        begins_like: |start| first_element(start).starts_with("html"),
    };

    /// Why `path` is no name for this kind: its ending promises some other format.
    pub fn refuses_name(&self, path: &Path) -> Option<String> {
        let ending = path.extension()?.to_str()?.to_ascii_lowercase();
        let names_a_format = FORMAT_ENDINGS.split_whitespace().any(|known| known == ending);
        let name = self.name;
        let own = self.endings.first().unwrap_or(&"txt");
        (names_a_format && !self.endings.contains(&ending.as_str())).then(|| {
            format!(
                "the ending .{ending} promises another format, but this would be {name}; try .{own}"
            )
        })
    }
}

/// Markup from the name of its first element on, in lower case. It is empty for other text.
fn first_element(start: &[u8]) -> String {
    let text = String::from_utf8_lossy(start).to_ascii_lowercase();
    let mut rest = text.trim_start_matches('\u{feff}').trim_start();
    while rest.starts_with("<?") || rest.starts_with("<!") {
        let end = if rest.starts_with("<!--") { "-->" } else { ">" };
        rest = rest.split_once(end).map_or("", |(_, after)| after.trim_start());
    }
    rest.strip_prefix('<').unwrap_or_default().to_owned()
}
