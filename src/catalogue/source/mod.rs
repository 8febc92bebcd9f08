//! The files that publications come in, each read as a stream and told by its content.

mod bibtex;
mod dblp;
mod list;
mod snapshot;

pub use list::ListWriter;

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;

use super::Publication;

/// The venue of the records of arXiv's own metadata.
pub const ARXIV: &str = "arXiv";

type Sink<'a> = dyn FnMut(Publication) -> io::Result<()> + 'a;

/// Hands each publication to `add`, and returns the lines of the entries that were not understood.
pub fn read(file: impl Read, add: &mut Sink<'_>) -> io::Result<Vec<usize>> {
    const BUFFER: usize = 1 << 16;
    let mut file = BufReader::with_capacity(BUFFER, file);
    let bytes: Box<dyn Read> = match file.fill_buf()? {
        [0x1f, 0x8b, ..] => Box::new(MultiGzDecoder::new(file)),
        _ => Box::new(file),
    };
    let text = DecodeReaderBytesBuilder::new()
        .strip_bom(true)
        .utf8_passthru(true)
        .build(bytes);
    let mut opening = Vec::new();
    let mut text = BufReader::with_capacity(BUFFER, text);
    text.by_ref().take(64).read_to_end(&mut opening)?;
    let text = opening.as_slice().chain(text);
    match opening.trim_ascii_start() {
        [b'<', ..] => dblp::read(text, add).map(|()| Vec::new()),
        [b'[', b'"', ..] => list::read(text, add).map(|()| Vec::new()),
        [b'{', ..] => snapshot::read(text, add),
        _ => bibtex::read(text, add),
    }
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
