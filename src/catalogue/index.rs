//! An index of publications, read where it lies: opening it reads a few kilobytes, whatever its
//! size.

use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::sync::{Mutex, PoisonError};

use super::format::{ALIGNMENT, BLOCK, Contents, FIELD_END, MAGIC, VERSION, checksum, decode};
use super::series::Series;
use super::{ArxivId, CatalogueError, IndexWriter, Publication};

/// Of a key that more records share, the rest are not looked at.
const MOST_PER_KEY: usize = 100;
/// No part of a sound index that is read at once is longer, in bytes.
const LONGEST_READ: usize = 16 << 20;
const DAMAGED: &str = "the index is cut off or damaged. Build it again";

trait Storage: Read + Seek + Send {}
impl<T: Read + Seek + Send> Storage for T {}

/// Publications that references are checked against.
pub struct Catalogue {
    name: String,
    storage: Mutex<Box<dyn Storage>>,
    contents: Contents,
    skipped: Vec<usize>,
}

impl Catalogue {
    /// Opens an index, or indexes in memory a file that [`IndexWriter::add_file`] takes.
    pub fn open(
        name: &str,
        mut file: impl Read + Seek + Send + 'static,
    ) -> Result<Catalogue, CatalogueError> {
        let failed = |cause: io::Error| CatalogueError::new(name, cause);
        if Catalogue::is_index(&mut file).map_err(failed)? {
            return Catalogue::from_index(name, Box::new(file));
        }
        let mut writer = IndexWriter::new(Vec::new()).map_err(failed)?;
        let skipped = writer.add_file(name, file)?;
        let index = Cursor::new(writer.finish().map_err(failed)?);
        Ok(Catalogue {
            skipped,
            ..Catalogue::from_index(name, Box::new(index))?
        })
    }

    /// Whether a file is an index already. It is rewound.
    pub fn is_index(file: &mut (impl Read + Seek)) -> io::Result<bool> {
        let mut opening = Vec::new();
        file.by_ref()
            .take(MAGIC.len() as u64)
            .read_to_end(&mut opening)?;
        file.rewind()?;
        Ok(opening == MAGIC)
    }

    fn from_index(name: &str, storage: Box<dyn Storage>) -> Result<Catalogue, CatalogueError> {
        let mut catalogue = Catalogue {
            name: name.to_owned(),
            storage: Mutex::new(storage),
            contents: Contents::default(),
            skipped: Vec::new(),
        };
        let version = number(&catalogue.read(SeekFrom::Start(MAGIC.len() as u64), 4)?);
        if version != VERSION {
            return Err(CatalogueError::new(
                name,
                format!("the index is of version {version}, which a later deskcheck wrote"),
            ));
        }
        let trailer = 4 + MAGIC.len();
        let end = catalogue.read(SeekFrom::End(-(trailer as i64)), trailer)?;
        if !end.ends_with(MAGIC) {
            return Err(catalogue.damaged());
        }
        let length = number(&end) as usize;
        let contents = catalogue.read(SeekFrom::End(-(trailer as i64) - length as i64), length)?;
        catalogue.contents = serde_json::from_slice(&contents).map_err(|_| catalogue.damaged())?;
        Ok(catalogue)
    }

    /// How many publications it holds.
    pub fn publications(&self) -> usize {
        self.contents.records
    }

    /// The lines of its file at which an entry could not be understood.
    pub fn skipped_lines(&self) -> &[usize] {
        &self.skipped
    }

    /// The day of the dump that it was made from, if it was fetched.
    pub fn date(&self) -> Option<&str> {
        self.contents.date.as_deref()
    }

    /// Changes when its publications do.
    pub fn fingerprint(&self) -> u64 {
        self.contents.fingerprint
    }

    /// The number of a volume's papers, if it holds them all.
    pub(super) fn whole_volume(&self, series: &Series, year: u16) -> Option<usize> {
        let papers = *self
            .contents
            .volumes
            .get(&format!("{} {year}", series.id))?;
        series.is_whole(year, papers).then_some(papers)
    }

    /// Whether it has papers of a volume's workshops or side tracks.
    pub(super) fn has_side_tracks(&self, series: &Series, year: u16) -> bool {
        self.contents
            .volumes
            .contains_key(&format!("beside {} {year}", series.id))
    }

    /// Whether it holds all of an id's month. The last month of a snapshot is not over.
    pub(super) fn holds_month_of(&self, id: ArxivId) -> bool {
        /// arXiv's smallest month had more.
        const FEWEST: u32 = 3000;
        let mut months = self.contents.arxiv_months.range(id.date()..);
        let is_whole = |(&date, &(papers, last)): (&u16, &(u32, u32))| {
            date == id.date() && papers >= FEWEST && papers >= last - last / 100
        };
        months.next().is_some_and(is_whole) && months.next().is_some()
    }

    /// The records under any of the keys, and a few strays whose keys collide.
    pub(super) fn filed_under(&self, keys: &[u32]) -> Result<Vec<Publication>, CatalogueError> {
        let mut places = Vec::new();
        for &key in keys {
            places.extend(self.places(key)?);
        }
        places.sort_unstable();
        places.dedup();
        places.into_iter().map(|place| self.record(place)).collect()
    }

    fn places(&self, key: u32) -> Result<Vec<u32>, CatalogueError> {
        let Contents {
            keys_at,
            buckets_at,
            ..
        } = self.contents;
        let (bucket, all) = (key >> 16, buckets_at.saturating_sub(keys_at) / 8);
        let bounds = self.read_checked(buckets_at.saturating_add(4 * u64::from(bucket)), 8)?;
        let [first, end] = [number(&bounds), number(&bounds[4..])].map(u64::from);
        // With the key on each side, a sound bucket shows that it is whole, even in an index without checksums.
        let (from, to) = (first.saturating_sub(1), all.min(end + 1));
        let length = to
            .checked_sub(from)
            .filter(|_| first <= end && end <= all)
            .ok_or_else(|| self.damaged())?;
        let bytes = self.read_checked(keys_at.saturating_add(8 * from), (8 * length) as usize)?;
        let filed = (from..)
            .zip(bytes.chunks_exact(8))
            .map(|(at, filed)| (at, number(filed), number(&filed[4..])));
        let is_in_order = |(at, place, key): (u64, u32, u32)| {
            let side = (at >= end).cmp(&(at < first));
            (key >> 16).cmp(&bucket) == side && place > 0
        };
        if !filed.clone().all(is_in_order) {
            return Err(self.damaged());
        }
        Ok(filed
            .filter(|&(.., own)| own == key)
            .map(|(_, place, _)| place)
            .take(MOST_PER_KEY)
            .collect())
    }

    fn record(&self, place: u32) -> Result<Publication, CatalogueError> {
        /// Most records are shorter, and the buckets behind the last one are longer.
        const FIRST_READ: usize = 512;
        let start = u64::from(place) * ALIGNMENT;
        let mut bytes = self.read_checked(start, FIRST_READ)?;
        let end = (number(&bytes) as usize).saturating_add(4);
        if end > FIRST_READ {
            bytes = self.read_checked(start, end)?;
        }
        let text = str::from_utf8(&bytes[4..end])
            .ok()
            .filter(|text| text.ends_with(FIELD_END));
        text.map(decode).ok_or_else(|| self.damaged())
    }

    /// A damaged part would turn confirmed entries into missing ones.
    fn read_checked(&self, start: u64, length: usize) -> Result<Vec<u8>, CatalogueError> {
        let Some(sums_at) = self.contents.sums_at else {
            return self.read(SeekFrom::Start(start), length);
        };
        let block = BLOCK as u64;
        let end = start
            .checked_add(length as u64)
            .filter(|end| *end <= sums_at && length <= LONGEST_READ)
            .ok_or_else(|| self.damaged())?;
        let (from, to) = (
            start / block * block,
            (end.div_ceil(block).saturating_mul(block)).min(sums_at),
        );
        let blocks = self.read(SeekFrom::Start(from), (to - from) as usize)?;
        let sums: Vec<u8> = blocks.chunks(BLOCK).flat_map(checksum).collect();
        if sums
            != self.read(
                SeekFrom::Start(sums_at.saturating_add(from / block * 4)),
                sums.len(),
            )?
        {
            return Err(self.damaged());
        }
        Ok(blocks[(start - from) as usize..][..length].to_vec())
    }

    fn read(&self, from: SeekFrom, length: usize) -> Result<Vec<u8>, CatalogueError> {
        if length > LONGEST_READ {
            return Err(self.damaged());
        }
        let mut storage = self.storage.lock().unwrap_or_else(PoisonError::into_inner);
        let mut bytes = vec![0; length];
        let read = storage
            .seek(from)
            .and_then(|_| storage.read_exact(&mut bytes));
        read.map(|()| bytes).map_err(|_| self.damaged())
    }

    fn damaged(&self) -> CatalogueError {
        CatalogueError::new(&self.name, DAMAGED)
    }
}

fn number(bytes: &[u8]) -> u32 {
    bytes.first_chunk().copied().map_or(0, u32::from_le_bytes)
}
