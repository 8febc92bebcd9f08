//! ZIP files, by their directory. Unlike most readers, this one keeps two members of one name apart.

use std::cell::RefCell;
use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom};
use std::sync::Arc;

use rawzip::{
    CompressionMethod, ReaderAt, ZipArchive, ZipArchiveEntryWayfinder, ZipFileHeaderRecord,
    ZipLocator,
};

use super::limits::{Budget, HELD};
use super::zip_stream::{self, decoder};
use super::{Content, Header, Kind, Visitor, damaged, decoded, peek};

/// An open ZIP file.
pub struct ZipFile<R> {
    archive: ZipArchive<Buffered<R>>,
    directory: Arc<Directory>,
}

/// What the threads that read one file share.
pub struct Directory {
    members: Vec<Member>,
    comment: String,
}

struct Member {
    header: Header,
    place: ZipArchiveEntryWayfinder,
    method: CompressionMethod,
    checksum: u32,
    is_locked: bool,
}

impl<R: Read + Seek> ZipFile<R> {
    /// Reads its directory.
    pub fn open(file: R) -> io::Result<ZipFile<R>> {
        let archive = locate(file).map_err(damaged)?;
        let directory = Arc::new(Directory::read(&archive).map_err(damaged)?);
        Ok(ZipFile { archive, directory })
    }

    /// The same file for another thread.
    pub(super) fn reopen(file: R, directory: &Arc<Directory>) -> io::Result<ZipFile<R>> {
        Ok(ZipFile {
            archive: locate(file)?,
            directory: directory.clone(),
        })
    }

    pub(super) fn into_directory(self) -> Arc<Directory> {
        self.directory
    }

    /// The index, path, size and checksum of each member but its folders.
    pub fn files(&self) -> impl Iterator<Item = (usize, &str, u64, u32)> {
        let members = self.directory.members.iter().enumerate();
        let files = members.filter(|(_, member)| member.header.kind != Kind::Folder);
        files.map(|(index, member)| {
            (
                index,
                member.header.path.as_str(),
                member.place.uncompressed_size_hint(),
                member.checksum,
            )
        })
    }

    /// The content of a member, by its index. Reading it fails if its checksum is wrong.
    pub fn content(&self, index: usize) -> Result<Box<dyn Read + '_>, &'static str> {
        let member = self
            .directory
            .members
            .get(index)
            .ok_or("the ZIP file has changed")?;
        if member.is_locked {
            return Err(zip_stream::LOCKED);
        }
        let entry = self
            .archive
            .get_entry(member.place)
            .map_err(|_| zip_stream::DAMAGED)?;
        // Most members are far smaller than a usual buffer.
        let capacity = member.place.compressed_size_hint().clamp(1, BUFFER as u64);
        let packed = BufReader::with_capacity(capacity as usize, entry.reader());
        let content = decoder(
            member.method,
            packed,
            Some(member.place.uncompressed_size_hint()),
        )?;
        Ok(Box::new(entry.verifying_reader(content)))
    }

    pub(super) fn visit<T>(
        &self,
        index: usize,
        budget: &Budget,
        visit: impl FnOnce(Header, Content<'_>) -> io::Result<T>,
    ) -> io::Result<T> {
        budget.count_member()?;
        let Some(member) = self.directory.members.get(index) else {
            let comment = self.directory.comment.clone();
            return visit(
                Header {
                    comment,
                    ..Header::new("", Kind::Comment)
                },
                Ok(&mut io::empty()),
            );
        };
        let mut header = member.header.clone();
        match (&mut header.kind, self.content(index)) {
            (Kind::Folder, _) => visit(header, Ok(&mut io::empty())),
            (Kind::Link(target), Ok(mut content)) => {
                *target = decoded(&peek(&mut content)?);
                visit(header, Ok(&mut io::empty()))
            }
            (_, Ok(content)) => visit(header, Ok(&mut budget.metered(content))),
            (_, Err(cause)) => visit(header, Err(cause)),
        }
    }
}

/// In bytes.
const BUFFER: usize = 32 << 10;

fn locate<R: Read + Seek>(mut file: R) -> io::Result<ZipArchive<Buffered<R>>> {
    let end = file.seek(SeekFrom::End(0))?;
    let file = Buffered(RefCell::new((BufReader::with_capacity(BUFFER, file), end)));
    let located = ZipLocator::new().locate_in_reader(file, &mut vec![0; BUFFER], end);
    located.map_err(|(_, error)| io::Error::other(error))
}

impl Directory {
    fn read(archive: &ZipArchive<impl ReaderAt>) -> io::Result<Directory> {
        let mut buffer = vec![0; rawzip::MAX_CENTRAL_DIRECTORY_RECORD_SIZE];
        let (mut records, mut members) = (archive.entries(&mut buffer), Vec::new());
        while let Some(record) = records.next_entry().map_err(io::Error::other)? {
            super::limits::check_count(members.len())?;
            members.push(Member::of(&record));
        }
        // A directory that is damaged half way ends without a word. Old writers count in 16 bits.
        if members.len() as u16 != archive.entries_hint() as u16 {
            return Err(io::Error::other("its directory lacks members"));
        }

        let mut comment = Vec::new();
        archive.comment().read_to_end(&mut comment)?;
        Ok(Directory {
            members,
            comment: decoded(&comment),
        })
    }

    /// How many there are to visit: the members, and after them any comment.
    pub(super) fn len(&self) -> usize {
        self.members.len() + usize::from(!self.comment.is_empty())
    }

    pub(super) fn unpacked_size(&self) -> u64 {
        let sizes = self
            .members
            .iter()
            .map(|member| member.place.uncompressed_size_hint());
        sizes.fold(0, u64::saturating_add)
    }
}

impl Member {
    fn of(record: &ZipFileHeaderRecord<'_>) -> Member {
        const UNIX_MODE_SHIFT: u32 = 16;
        let path = decoded(record.file_path().as_ref()).replace('\\', "/");
        let kind = if path.ends_with('/') {
            Kind::Folder
        } else if record.mode().is_symlink() {
            // Its target is its content.
            Kind::Link(String::new())
        } else {
            Kind::File
        };
        Member {
            header: Header {
                mode: Some(record.external_attributes() >> UNIX_MODE_SHIFT)
                    .filter(|mode| *mode != 0),
                comment: decoded(record.comment().as_bytes()),
                ..Header::new(&path, kind)
            },
            place: record.wayfinder(),
            method: record.compression_method(),
            checksum: record.crc32(),
            is_locked: record.flags().is_encrypted(),
        }
    }
}

/// Visits the members of a ZIP that is itself a stream. One that is too large to hold is read front
/// to back, without its directory.
pub fn each_in_stream(
    stream: &mut dyn Read,
    budget: &Budget,
    visit: &mut Visitor<'_>,
) -> io::Result<()> {
    let mut held = Vec::new();
    if stream.take(HELD).read_to_end(&mut held)? == HELD as usize {
        return zip_stream::each(&mut Cursor::new(held).chain(stream), budget, visit);
    }
    let zip = ZipFile::open(Cursor::new(held))?;
    budget.expect(zip.directory.unpacked_size())?;
    (0..zip.directory.len()).try_for_each(|index| zip.visit(index, budget, &mut *visit))
}

/// A file with its position. Neighbouring members then cost no call to the system.
struct Buffered<R>(RefCell<(BufReader<R>, u64)>);

impl<R: Read + Seek> ReaderAt for Buffered<R> {
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        let (file, position) = &mut *self.0.borrow_mut();
        file.seek_relative(offset.wrapping_sub(*position) as i64)?;
        *position = offset;
        let count = file.read(buffer)?;
        *position += count as u64;
        Ok(count)
    }
}
