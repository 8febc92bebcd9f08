//! What a stream is packed or compressed with, by its first bytes.

use std::io::{self, BufReader, Read};

use flate2::read::{MultiGzDecoder, ZlibDecoder};

/// Enough of a file to tell what it is.
pub const OPENING: u64 = 512;
/// In KiB: what xz's strongest preset needs for its dictionary, and a little more.
pub(super) const LZMA_MEMORY: u32 = 80 << 10;

#[derive(Clone, Copy, PartialEq)]
pub enum Packing {
    Zip,
    Tar,
    /// One stream, which may hold anything.
    Compressed(Compression),
    /// One that is not read, by its name.
    Other(&'static str),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Compression {
    Gzip,
    Bzip2,
    Xz,
    Lzma,
    Zlib,
}

pub fn peek(content: &mut dyn Read) -> io::Result<Vec<u8>> {
    let mut opening = Vec::with_capacity(OPENING as usize);
    content.take(OPENING).read_to_end(&mut opening)?;
    Ok(opening)
}

impl Packing {
    pub fn of(opening: &[u8]) -> Option<Packing> {
        const TAR_MARK: usize = 257;
        Some(match opening {
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Packing::Zip,
            [0x1f, 0x8b, 8, ..] => Packing::Compressed(Compression::Gzip),
            [b'B', b'Z', b'h', _, b'1', b'A', b'Y', ..] => Packing::Compressed(Compression::Bzip2),
            [0xfd, b'7', b'z', b'X', b'Z', ..] => Packing::Compressed(Compression::Xz),
            [0x5d, 0, 0, _, _, 0xff, 0xff, 0xff, 0xff, ..] => {
                Packing::Compressed(Compression::Lzma)
            }
            [0x78, 0x01 | 0x5e | 0x9c | 0xda, ..] if inflates(opening) => {
                Packing::Compressed(Compression::Zlib)
            }
            [b'7', b'z', 0xbc, 0xaf, ..] => Packing::Other("7z"),
            [b'R', b'a', b'r', b'!', 0x1a, ..] => Packing::Other("RAR"),
            [0x28, 0xb5, 0x2f, 0xfd, ..] => Packing::Other("Zstandard"),
            [0x04, 0x22, 0x4d, 0x18, ..] => Packing::Other("LZ4"),
            _ if opening.get(TAR_MARK..)?.starts_with(b"ustar") => Packing::Tar,
            _ => return None,
        })
    }
}

/// Zlib's mark is two bytes, with which a text or an array may start too.
fn inflates(opening: &[u8]) -> bool {
    let mut decoder = flate2::Decompress::new(true);
    let mut out = Vec::with_capacity(4 * OPENING as usize);
    let result = decoder.decompress_vec(opening, &mut out, flate2::FlushDecompress::None);
    result.is_ok() && !out.is_empty() && std::str::from_utf8(opening).is_err()
}

impl Compression {
    pub fn decoder<'a>(self, stream: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
        Ok(match self {
            Compression::Gzip => Box::new(MultiGzDecoder::new(stream)),
            Compression::Bzip2 => Box::new(bzip2::read::MultiBzDecoder::new(stream)),
            Compression::Xz => Box::new(lzma_rust2::XzReader::new_mem_limit(
                BufReader::new(stream),
                true,
                LZMA_MEMORY,
            )),
            Compression::Lzma => Box::new(lzma_rust2::LzmaReader::new_mem_limit(
                BufReader::new(stream),
                LZMA_MEMORY,
                None,
            )?),
            Compression::Zlib => Box::new(ZlibDecoder::new(stream)),
        })
    }
}
