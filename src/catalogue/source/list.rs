//! The small catalogue that the web page loads whole: a gzipped line of JSON for each paper of the known series.

use std::io::{self, BufRead, Read, Write};

use flate2::Compression;
use flate2::write::GzEncoder;

use super::Sink;
use crate::catalogue::{CatalogueError, Publication, series};

/// Title, venue, year, and the authors.
type Line = (String, String, Option<u16>, Vec<String>);

/// Makes the file that `deskcheck catalogue build --small` writes.
pub struct ListWriter<W: Write> {
    out: GzEncoder<W>,
    publications: usize,
}

impl<W: Write> ListWriter<W> {
    /// Starts a list.
    pub fn new(out: W) -> ListWriter<W> {
        ListWriter {
            out: GzEncoder::new(out, Compression::best()),
            publications: 0,
        }
    }

    /// Like [`IndexWriter::add_file`](crate::IndexWriter::add_file), but keeps only the known series and their side tracks.
    pub fn add_file(&mut self, name: &str, file: impl Read) -> Result<Vec<usize>, CatalogueError> {
        let mut add = |Publication {
                           title,
                           authors,
                           venue,
                           year,
                           ..
                       }| {
            let beside = || series::hosting(&venue).map(|host| format!("{} workshops", host.id));
            let Some(venue) = series::named_in(&venue)
                .map(|series| series.id.clone())
                .or_else(beside)
            else {
                return Ok(());
            };
            let line: Line = (title, venue, year, authors);
            self.publications += 1;
            writeln!(self.out, "{}", serde_json::to_string(&line)?)
        };
        super::read(file, &mut add).map_err(|cause| CatalogueError::new(name, cause))
    }

    /// Ends the list, and says how many publications it has.
    pub fn finish(self) -> io::Result<usize> {
        self.out.finish().map(|_| self.publications)
    }
}

pub fn read(text: impl BufRead, add: &mut Sink<'_>) -> io::Result<()> {
    for line in text.lines() {
        let (title, venue, year, authors): Line = serde_json::from_str(&line?)?;
        add(Publication {
            title,
            authors,
            venue,
            year,
            ..Publication::default()
        })?;
    }
    Ok(())
}
