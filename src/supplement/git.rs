//! Git's compressed objects. They are only inflated: whatever a delta adds stands in it as it is,
//! so nothing is missed by leaving deltas unresolved.

use std::io::{self, BufRead, Read};

use flate2::bufread::ZlibDecoder;

const PACK_MARK: &[u8] = b"PACK\0\0\0";

/// A pack, or a bundle: a list of references and then a pack.
pub fn is_pack(opening: &[u8]) -> bool {
    opening.starts_with(PACK_MARK) || is_bundle(opening)
}

pub fn is_bundle(opening: &[u8]) -> bool {
    opening.starts_with(b"# v2 git bundle\n") || opening.starts_with(b"# v3 git bundle\n")
}

/// Hands each object of a pack to `see`, inflated.
pub fn objects(
    mut pack: impl BufRead,
    mut see: impl FnMut(&mut dyn Read) -> io::Result<()>,
) -> io::Result<()> {
    const DELTA_BY_OFFSET: u8 = 6;
    const DELTA_BY_ID: u8 = 7;
    // A bundle's references end with an empty line.
    if !pack.fill_buf()?.starts_with(b"P") {
        while pack.skip_until(b'\n')? > 1 {}
    }
    let mut header = [0; 12];
    pack.read_exact(&mut header)?;
    for _ in 0..u32::from_be_bytes([header[8], header[9], header[10], header[11]]) {
        match skip_number(&mut pack)? >> 4 & 7 {
            DELTA_BY_OFFSET => _ = skip_number(&mut pack)?,
            DELTA_BY_ID => pack.read_exact(&mut [0; 20])?,
            _ => {}
        }
        see(&mut ZlibDecoder::new(&mut pack))?;
    }
    Ok(())
}

/// Reads a number of any length, and returns its first byte.
fn skip_number(pack: &mut impl Read) -> io::Result<u8> {
    let mut byte = [0];
    pack.read_exact(&mut byte)?;
    let first = byte[0];
    while byte[0] & 0x80 != 0 {
        pack.read_exact(&mut byte)?;
    }
    Ok(first)
}
