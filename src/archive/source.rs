//! An archive, a folder or a single file, wherever the caller keeps it.

use std::io::{self, BufReader, Read, Seek};
use std::sync::Arc;

use super::limits::Budget;
use super::zip::ZipFile;
use super::{Content, FolderEntry, Header, Kind, Packing, damaged, peek, tar};
use crate::parallel;

/// More would only wait for the disk, each with its own buffers.
const MOST_THREADS: usize = 4;

trait Seekable: Read + Seek {}
impl<T: Read + Seek> Seekable for T {}

/// Opens a file by its index. Each thread opens its own.
type Opener = dyn Fn(usize) -> io::Result<Box<dyn Seekable>> + Send + Sync;

pub struct Archive {
    pub name: String,
    /// `None` for one file.
    listing: Option<Vec<FolderEntry>>,
    size: u64,
    open: Box<Opener>,
}

impl Archive {
    pub fn of_file<R: Read + Seek + 'static>(
        name: String,
        size: u64,
        open: impl Fn() -> io::Result<R> + Send + Sync + 'static,
    ) -> Archive {
        Archive {
            name,
            listing: None,
            size,
            open: Box::new(move |_| Ok(Box::new(open()?))),
        }
    }

    pub fn of_folder<R: Read + Seek + 'static>(
        name: String,
        entries: Vec<FolderEntry>,
        open: impl Fn(usize) -> io::Result<R> + Send + Sync + 'static,
    ) -> Archive {
        Archive {
            name,
            size: entries.iter().map(|entry| entry.size).sum(),
            listing: Some(entries),
            open: Box::new(move |index| Ok(Box::new(open(index)?))),
        }
    }

    /// The bytes that would be uploaded. `None` for a folder.
    pub fn packed_size(&self) -> Option<u64> {
        self.listing.is_none().then_some(self.size)
    }

    pub fn budget(&self) -> Budget {
        Budget::for_size(self.size)
    }

    /// Its name without the folders that it lies in, which stay on the author's machine.
    pub fn base_name(&self) -> &str {
        let name = self.name.trim_end_matches(['/', '\\']);
        name.rsplit(['/', '\\']).next().unwrap_or_default()
    }

    /// Visits every member, and returns the results in the members' order. A file that is no archive
    /// is its own only member.
    pub fn each<T: Send>(
        &self,
        budget: &Budget,
        threads: usize,
        visit: impl Fn(Header, Content<'_>) -> io::Result<T> + Sync,
    ) -> io::Result<Vec<T>> {
        let threads = threads.min(MOST_THREADS);
        if let Some(listing) = &self.listing {
            budget.expect(self.size)?;
            let member = |(): &mut (), index: usize| {
                self.visit_file(listing[index].header.clone(), index, budget, &visit)
            };
            return parallel::map(listing.len(), threads, || (), member)
                .into_iter()
                .collect();
        }

        let mut results = Vec::new();
        let mut keep = |header, content: Content<'_>| {
            visit(header, content).map(|result| results.push(result))
        };
        match Packing::of(&peek(&mut self.stream()?)?) {
            Some(Packing::Zip) if !super::is_office_file(&self.name) => {
                return self.each_in_zip(budget, threads, &visit);
            }
            Some(Packing::Tar) => {
                tar::each(&mut budget.metered(self.stream()?), budget, &mut keep)?
            }
            Some(Packing::Compressed(compression))
                if holds_tar(&mut compression.decoder(self.stream()?)?)? =>
            {
                tar::each(
                    &mut budget.metered(compression.decoder(self.stream()?)?),
                    budget,
                    &mut keep,
                )?;
            }
            Some(Packing::Other(name)) => {
                return Err(io::Error::other(format!(
                    "{name} archives are not read. Pack it as a ZIP"
                )));
            }
            _ => self.visit_file(Header::new(self.base_name(), Kind::File), 0, budget, keep)?,
        }
        Ok(results)
    }

    fn stream(&self) -> io::Result<impl Read + use<>> {
        (self.open)(0).map(BufReader::new)
    }

    fn visit_file<T>(
        &self,
        header: Header,
        index: usize,
        budget: &Budget,
        visit: impl FnOnce(Header, Content<'_>) -> io::Result<T>,
    ) -> io::Result<T> {
        budget.count_member()?;
        if header.kind != Kind::File {
            return visit(header, Ok(&mut io::empty()));
        }
        match (self.open)(index) {
            Ok(file) => visit(header, Ok(&mut budget.metered(file))),
            Err(_) => visit(header, Err("it cannot be opened")),
        }
    }

    fn each_in_zip<T: Send>(
        &self,
        budget: &Budget,
        threads: usize,
        visit: &(impl Fn(Header, Content<'_>) -> io::Result<T> + Sync),
    ) -> io::Result<Vec<T>> {
        let directory = ZipFile::open((self.open)(0)?)?.into_directory();
        budget.expect(directory.unpacked_size())?;
        let reopen = || ZipFile::reopen((self.open)(0)?, &directory);
        let member = |zip: &mut io::Result<ZipFile<_>>, index| match zip {
            Ok(zip) => zip.visit(index, budget, visit),
            Err(error) => Err(io::Error::other(error.to_string())),
        };
        parallel::map(directory.len(), threads, reopen, member)
            .into_iter()
            .collect()
    }

    pub fn of_bytes(name: String, bytes: Vec<u8>) -> Archive {
        struct Shared(Arc<Vec<u8>>);
        impl AsRef<[u8]> for Shared {
            fn as_ref(&self) -> &[u8] {
                &self.0
            }
        }
        let bytes = Arc::new(bytes);
        Archive::of_file(name, bytes.len() as u64, move || {
            Ok(io::Cursor::new(Shared(bytes.clone())))
        })
    }
}

fn holds_tar(stream: &mut dyn Read) -> io::Result<bool> {
    Ok(Packing::of(&peek(stream).map_err(damaged)?) == Some(Packing::Tar))
}
