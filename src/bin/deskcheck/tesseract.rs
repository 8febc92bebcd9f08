//! Text in images, by the `tesseract` program.

use std::io::{self, Read};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc;
use std::time::Duration;

use deskcheck::{Ocr, Reading, parallel};

use crate::cache::Cache;

/// For each image.
const TIME_LIMIT: Duration = Duration::from_secs(30);
/// A further process is worth its start for this many bytes of pixels.
const WORTH_A_PROCESS: usize = 1 << 20;
/// Raised whenever the same image may come to be read differently.
const METHOD: u32 = 3;

pub const NOT_INSTALLED: &str = "tesseract is not installed (apt install tesseract-ocr, brew install tesseract, or choco install tesseract)";

/// Stands in for it, so that the images are still looked at: a screenshot must not pass unread.
pub struct Missing;

impl Ocr for Missing {
    fn read(&self, _: &[u8]) -> Result<String, String> {
        Err(NOT_INSTALLED.to_owned())
    }
}

pub struct Tesseract {
    program: PathBuf,
    cache: Cache,
    threads: usize,
    has_failed: AtomicBool,
}

impl Tesseract {
    pub fn find(cache: Cache, threads: usize) -> Result<Tesseract, Missing> {
        let program = which::which_global("tesseract").map_err(|_| Missing)?;
        Ok(Tesseract {
            program,
            cache,
            threads,
            has_failed: AtomicBool::new(false),
        })
    }

    /// Whether a run of the program has failed since this was last asked.
    pub fn take_failure(&self) -> bool {
        self.has_failed.swap(false, Relaxed)
    }

    fn key(&self, image: u64) -> Vec<u8> {
        format!("ocr {METHOD} {} {image}", self.program.display()).into_bytes()
    }

    /// One run of the program. `None` if it failed or took too long.
    fn recognise(&self, pgms: &[&[u8]]) -> io::Result<Option<Vec<String>>> {
        let folder = tempfile::Builder::new().prefix("deskcheck-").tempdir()?;
        let mut list = String::new();
        for (at, pgm) in pgms.iter().enumerate() {
            std::fs::write(folder.path().join(format!("{at}.pgm")), pgm)?;
            list += &format!("{at}.pgm\n");
        }
        std::fs::write(folder.path().join("list"), list)?;
        let mut child = Command::new(&self.program)
            .args(["list", "stdout", "--psm", "6", "-c", "tessedit_do_invert=0"])
            // The dictionaries take a while to load, and know no paths or handles.
            .args(["-c", "load_system_dawg=0", "-c", "load_freq_dawg=0"])
            // Its own threads cost more than they gain.
            .env("OMP_THREAD_LIMIT", "1")
            .current_dir(folder.path())
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()?;
        let (output, (sender, receiver)) = (child.stdout.take(), mpsc::channel());
        std::thread::spawn(move || {
            let mut text = Vec::new();
            output?.read_to_end(&mut text).ok()?;
            sender.send(text).ok()
        });
        let text = receiver
            .recv_timeout(TIME_LIMIT * pgms.len() as u32)
            .inspect_err(|_| _ = child.kill());
        let text = child.wait()?.success().then_some(text.ok()).flatten();
        // A form feed parts the images' texts.
        let texts = text.map(|text| {
            let text = String::from_utf8_lossy(&text);
            text.split('\x0c')
                .take(pgms.len())
                .map(str::to_owned)
                .collect::<Vec<_>>()
        });
        Ok(texts.filter(|texts| texts.len() == pgms.len()))
    }

    fn read_together(&self, pgms: &[&[u8]]) -> Vec<Result<String, String>> {
        let cause = match self.recognise(pgms) {
            Ok(Some(texts)) => return texts.into_iter().map(Ok).collect(),
            // One image must not cost the others.
            Ok(None) if pgms.len() > 1 => return pgms.iter().map(|pgm| self.read(pgm)).collect(),
            Ok(None) => {
                "tesseract failed or took too long; are its English data installed?".to_owned()
            }
            Err(error) => format!("tesseract cannot be started: {error}"),
        };
        self.has_failed.store(true, Relaxed);
        vec![Err(cause); pgms.len()]
    }
}

impl Ocr for Tesseract {
    fn read(&self, pgm: &[u8]) -> Result<String, String> {
        self.read_together(&[pgm]).remove(0)
    }

    fn read_all(&self, pgms: &[&[u8]]) -> Vec<Result<String, String>> {
        let bytes: usize = pgms.iter().map(|pgm| pgm.len()).sum();
        let processes = (bytes / WORTH_A_PROCESS).clamp(1, self.threads);
        let shares: Vec<_> = pgms.chunks(pgms.len().div_ceil(processes).max(1)).collect();
        parallel::map(
            shares.len(),
            processes,
            || (),
            |(), at| self.read_together(shares[at]),
        )
        .concat()
    }

    fn recall(&self, image: u64) -> Option<Reading> {
        Some(self.cache.get(&self.key(image))?.0)
    }

    fn remember(&self, image: u64, reading: &Reading) {
        self.cache.put(&self.key(image), reading);
    }
}

/// Answers from the cache, and puts off all that would take a while.
pub struct Postponing<'a> {
    tesseract: &'a Tesseract,
    has_put_off: AtomicBool,
}

impl Postponing<'_> {
    pub fn new(tesseract: &Tesseract) -> Postponing<'_> {
        Postponing {
            tesseract,
            has_put_off: AtomicBool::new(false),
        }
    }

    fn put_off(&self) -> String {
        self.has_put_off.store(true, Relaxed);
        "it is still being read".into()
    }

    pub fn has_put_off(&self) -> bool {
        self.has_put_off.load(Relaxed)
    }
}

impl Ocr for Postponing<'_> {
    fn read(&self, _: &[u8]) -> Result<String, String> {
        Err(self.put_off())
    }

    fn recall(&self, image: u64) -> Option<Reading> {
        Some(
            self.tesseract
                .recall(image)
                .unwrap_or_else(|| Reading::Failed(self.put_off())),
        )
    }
}
