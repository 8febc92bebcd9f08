//! Writes an index in one pass. Records go straight out; only their keys wait in memory, 8 bytes
//! each. docs/references.md gives the format.

use std::io::{self, Read, Write};

use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::Xxh3;

use super::format::{ALIGNMENT, BLOCK, BUCKETS, Contents, MAGIC, VERSION, checksum, encode};
use super::{ArxivId, CatalogueError, Publication, keys, series, source};

/// Keys wait in this many lists, so that none has to be moved whole when it grows.
const SHELVES: usize = 256;

/// Makes the index that `deskcheck catalogue build` writes.
pub struct IndexWriter<W> {
    out: Summed<W>,
    length: u64,
    /// A key in the upper half, and its record's place in the lower.
    shelves: Vec<Vec<u64>>,
    contents: Contents,
    /// Most records share their venue with many others.
    series_of: FxHashMap<String, (Option<&'static str>, Option<&'static str>)>,
    hash: Xxh3,
    /// The papers that count towards a volume, by their titles: two files may have the same.
    counted: FxHashSet<(String, u32)>,
}

impl<W: Write> IndexWriter<W> {
    /// Starts an index.
    pub fn new(out: W) -> io::Result<IndexWriter<W>> {
        let mut out = Summed {
            out,
            block: Vec::new(),
            sums: Vec::new(),
        };
        let header = [&MAGIC[..], &VERSION.to_le_bytes()].concat();
        out.write_all(&header)?;
        Ok(IndexWriter {
            out,
            length: header.len() as u64,
            shelves: vec![Vec::new(); SHELVES],
            contents: Contents::default(),
            series_of: FxHashMap::default(),
            hash: Xxh3::new(),
            counted: FxHashSet::default(),
        })
    }

    /// Adds a file of BibTeX, DBLP's XML or arXiv's metadata, gzipped or not. Returns the lines at
    /// which an entry could not be understood.
    pub fn add_file(&mut self, name: &str, file: impl Read) -> Result<Vec<usize>, CatalogueError> {
        let before = self.contents.records;
        let read = source::read(file, &mut |publication| self.add(&publication));
        let skipped = read.map_err(|cause| CatalogueError::new(name, cause))?;
        if self.contents.records == before {
            let cause = "it holds no publication. A catalogue is BibTeX, DBLP's XML, arXiv's metadata or an index";
            return Err(CatalogueError::new(name, cause));
        }
        Ok(skipped)
    }

    /// Adds one publication.
    pub fn add(&mut self, publication: &Publication) -> io::Result<()> {
        let place = u32::try_from(self.length / ALIGNMENT)
            .map_err(|_| io::Error::other("the index is full"))?;
        let mut all = keys::exact(&publication.title);
        all.extend(keys::near(&publication.title, &publication.authors));
        all.extend(publication.arxiv.as_deref().map(keys::of_arxiv));
        all.extend(publication.doi.as_deref().map(keys::of_doi));
        for key in all {
            let shelf = &mut self.shelves[key as usize / (1 << 24)];
            if shelf.len() == shelf.capacity() {
                // Doubling would leave up to half of all memory unused.
                shelf.reserve_exact(shelf.len() / 8 + 64);
            }
            shelf.push(u64::from(key) << 32 | u64::from(place));
        }
        let (series, host) = self.series(&publication.venue);
        self.count(
            publication,
            series
                .map(str::to_owned)
                .or(host.map(|host| format!("beside {host}"))),
        );
        let record = encode(publication, series.unwrap_or(&publication.venue));
        self.hash.update(&record);
        self.length += record.len() as u64;
        self.out.write_all(&record)
    }

    /// Notes the day of the dump that it is made from, which reports then give.
    pub fn date(&mut self, day: &str) {
        self.contents.date = Some(day.to_owned());
    }

    /// How many publications it has so far.
    pub fn publications(&self) -> usize {
        self.contents.records
    }

    /// The series that a venue is the main volume of, and the one that it stands beside.
    fn series(&mut self, venue: &str) -> (Option<&'static str>, Option<&'static str>) {
        if let Some(&known) = self.series_of.get(venue) {
            return known;
        }
        let id = |series: &'static series::Series| series.id.as_str();
        let both = (
            series::named_in(venue).map(id),
            series::hosting(venue).map(id),
        );
        self.series_of.insert(venue.to_owned(), both);
        both
    }

    fn count(&mut self, publication: &Publication, series: Option<String>) {
        self.contents.records += 1;
        if let Some((series, year)) = series.zip(publication.year) {
            let volume = format!("{series} {year}");
            let is_new = self
                .counted
                .insert((volume.clone(), keys::exact(&publication.title)[0]));
            *self.contents.volumes.entry(volume).or_default() += usize::from(is_new);
        }
        let id = publication.arxiv.as_deref().and_then(ArxivId::parse);
        if let Some(id) = id.filter(|_| publication.venue == source::ARXIV) {
            let (papers, last) = self.contents.arxiv_months.entry(id.date()).or_default();
            (*papers, *last) = (*papers + 1, id.number.max(*last));
        }
    }

    /// Ends the index, which is of no use until then.
    pub fn finish(mut self) -> io::Result<W> {
        let mut starts = vec![0_u32; BUCKETS + 1];
        self.contents.keys_at = self.length;
        for mut shelf in self.shelves {
            shelf.sort_unstable();
            for filed in &shelf {
                starts[(filed >> 48) as usize + 1] += 1;
            }
            let bytes: Vec<u8> = shelf.iter().flat_map(|filed| filed.to_le_bytes()).collect();
            self.out.write_all(&bytes)?;
            self.length += bytes.len() as u64;
        }
        let mut total = 0;
        for count in starts {
            total += count;
            self.out.write_all(&total.to_le_bytes())?;
        }
        self.contents.buckets_at = self.length;
        self.contents.fingerprint = self.hash.digest();
        self.contents.sums_at = Some(self.length + 4 * (BUCKETS as u64 + 1));
        let mut out = self.out.finish()?;
        let contents = serde_json::to_vec(&self.contents)?;
        out.write_all(&contents)?;
        out.write_all(&(contents.len() as u32).to_le_bytes())?;
        out.write_all(MAGIC)?;
        Ok(out)
    }
}

/// Writes in blocks, and at the end the checksum of each.
struct Summed<W> {
    out: W,
    block: Vec<u8>,
    sums: Vec<u8>,
}

impl<W: Write> Summed<W> {
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.block.extend(bytes);
        let whole = self.block.len() / BLOCK * BLOCK;
        self.sums
            .extend(self.block[..whole].chunks(BLOCK).flat_map(checksum));
        self.out.write_all(&self.block[..whole])?;
        self.block.drain(..whole);
        Ok(())
    }

    fn finish(mut self) -> io::Result<W> {
        self.sums.extend(checksum(&self.block));
        self.out.write_all(&self.block)?;
        self.out.write_all(&self.sums)?;
        Ok(self.out)
    }
}
