//! The SyncTeX data and the LaTeX files beside a PDF.

use std::io::Read;
use std::path::Path;
use std::time::Duration;

use deskcheck::{Sources, SyncTex};

use crate::files;

/// The most text that is read.
const MOST_BYTES: u64 = 128 << 20;
/// How much older than the PDF the data of the same build can be.
const SAME_BUILD: Duration = Duration::from_secs(120);

pub struct SourceLines<'a> {
    pdf: &'a Path,
    data: SyncTex,
}

impl SourceLines<'_> {
    /// The SyncTeX data that lies beside a PDF, if it is from the same build.
    pub fn beside(pdf: &Path) -> Option<SourceLines<'_>> {
        let path = ["synctex.gz", "synctex"]
            .iter()
            .map(|ending| pdf.with_extension(ending))
            .find(|path| path.is_file())?;
        let modified = |path: &Path| {
            path.metadata()
                .and_then(|metadata| metadata.modified())
                .ok()
        };
        if modified(&path)
            .zip(modified(pdf))
            .is_some_and(|(data, pdf)| data + SAME_BUILD < pdf)
        {
            files::tell(&format!(
                "note: {} is older than the PDF, and was not used",
                path.display()
            ));
            return None;
        }
        let mut bytes = std::fs::read(&path).ok()?;
        if bytes.starts_with(b"\x1f\x8b") {
            _ = flate2::read::GzDecoder::new(&std::mem::take(&mut bytes)[..])
                .take(MOST_BYTES)
                .read_to_end(&mut bytes);
        }
        Some(SourceLines {
            pdf,
            data: SyncTex::parse(&String::from_utf8_lossy(&bytes)),
        })
    }
}

impl Sources for SourceLines<'_> {
    fn synctex(&self) -> &SyncTex {
        &self.data
    }

    /// On Overleaf or in a container, TeX saw another path than the one here. It ends the same way.
    fn local_path(&self, recorded: &str) -> String {
        let folder = self.pdf.parent().unwrap_or(Path::new(""));
        let relative = recorded
            .split_once("/./")
            .map_or(recorded.trim_start_matches("./"), |(_, relative)| relative);
        let found = [folder.join(relative), recorded.into()]
            .into_iter()
            .find_map(|path| dunce::canonicalize(path).ok());
        found.map_or_else(|| relative.to_owned(), |path| files::shown(&path))
    }

    fn read(&self, path: &str) -> Option<String> {
        files::read_text(Path::new(path)).ok()
    }
}
