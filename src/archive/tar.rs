//! Tar archives.

use std::io::{self, Read};

use super::limits::Budget;
use super::{Header, Kind, Visitor, damaged, decoded};

pub fn each(tar: &mut dyn Read, budget: &Budget, visit: &mut Visitor<'_>) -> io::Result<()> {
    let mut archive = tar::Archive::new(tar);
    for entry in archive.entries().map_err(damaged)? {
        budget.count_member()?;
        let mut entry = entry.map_err(damaged)?;
        budget.expect(entry.size())?;
        let header = header_of(&mut entry).map_err(damaged)?;
        visit(header, Ok(&mut entry))?;
    }
    // gzip's checksum comes last, and tells whether all was there.
    io::copy(&mut archive.into_inner(), &mut io::sink()).map_err(damaged)?;
    Ok(())
}

fn header_of(entry: &mut tar::Entry<'_, impl Read>) -> io::Result<Header> {
    let target = || decoded(&entry.link_name_bytes().unwrap_or_default());
    let kind = match entry.header().entry_type() {
        tar::EntryType::Directory => Kind::Folder,
        tar::EntryType::Symlink => Kind::Link(target()),
        tar::EntryType::Link => Kind::HardLink(target()),
        tar::EntryType::XGlobalHeader => Kind::Comment,
        _ => Kind::File,
    };
    let fields = entry.header();
    let owners = [fields.username_bytes(), fields.groupname_bytes()];
    let mut header = Header {
        mode: fields.mode().ok(),
        owners: owners.into_iter().flatten().map(decoded).collect(),
        ..Header::new(&decoded(&entry.path_bytes()), kind)
    };

    // A name that is long or has accents stands in an extension, as a comment does.
    for extension in entry.pax_extensions()?.into_iter().flatten().flatten() {
        let value = decoded(extension.value_bytes());
        match extension.key_bytes() {
            b"uname" => header.owners.insert(0, value),
            b"gname" => header.owners.push(value),
            b"comment" => header.comment = value,
            _ => {}
        }
    }
    Ok(header)
}
