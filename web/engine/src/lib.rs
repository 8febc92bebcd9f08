//! The library as the web page's worker calls it. Values cross as JSON.

mod blob;
mod screenshots;
mod settings;

use std::io::{BufReader, Cursor};

use deskcheck::{
    Audit, Audited, Baseline, Catalogue, Document, Format, Submission, Supplement, Tools, sorting,
};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use blob::Blob;
use screenshots::Screenshots;

/// Each read of a file in the browser is a call to another process.
const READ_BYTES: usize = 64 << 10;

/// The built-in venues.
#[wasm_bindgen]
pub fn venues() -> String {
    json!(deskcheck::venues()).to_string()
}

#[wasm_bindgen(js_name = isArchive)]
pub fn is_archive(name: &str, opening: &[u8]) -> bool {
    Supplement::is_archive(name, opening)
}

#[wasm_bindgen(js_name = isSource)]
pub fn is_source(zip: &[u8]) -> bool {
    Supplement::is_latex_source(zip)
}

/// Whether a PDF is a paper, an appendix or neither.
#[wasm_bindgen]
pub fn genre(name: &str, bytes: Vec<u8>) -> Result<String, JsError> {
    Ok(json!(Document::new(name, bytes).genre()?).to_string())
}

/// The part of each of a submission's PDFs, by their names and genres.
#[wasm_bindgen]
pub fn sort(pdfs: &str) -> Result<String, JsError> {
    Ok(json!(sorting::sort(&serde_json::from_str::<Vec<_>>(pdfs)?)).to_string())
}

/// A clean copy of a file, and the JSON of what was removed and what is left.
#[wasm_bindgen(getter_with_clone)]
pub struct CleanCopy {
    pub bytes: Vec<u8>,
    pub summary: String,
}

struct Input {
    role: String,
    name: String,
    bytes: Vec<u8>,
}

/// One submission, and its latest audit.
#[wasm_bindgen]
#[derive(Default)]
pub struct Desk {
    inputs: Vec<Input>,
    catalogues: Vec<Catalogue>,
    screenshots: Screenshots,
    audited: Option<Audited>,
}

#[wasm_bindgen]
impl Desk {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Desk {
        Desk::default()
    }

    /// Catalogues and what was read in screenshots stay, since they are slow to get again.
    pub fn clear(&mut self) {
        self.inputs.clear();
        self.audited = None;
    }

    pub fn add(&mut self, role: String, name: String, bytes: Vec<u8>) {
        self.inputs.push(Input { role, name, bytes });
    }

    #[wasm_bindgen(js_name = closeCatalogues)]
    pub fn close_catalogues(&mut self) {
        self.catalogues.clear();
    }

    /// An index may be gigabytes long, so it is read where it lies.
    #[wasm_bindgen(js_name = openCatalogue)]
    pub fn open_catalogue(&mut self, name: &str, id: u32, size: f64) -> Result<(), JsError> {
        let file = BufReader::with_capacity(READ_BYTES, Blob::new(id, size as u64));
        self.catalogues.push(Catalogue::open(name, file)?);
        Ok(())
    }

    /// Audits the files. With `postpones`, no image is even decoded.
    pub fn check(
        &mut self,
        settings: &str,
        postpones: bool,
        is_verbose: bool,
        since: Option<String>,
    ) -> Result<(), JsError> {
        let settings: Value = serde_json::from_str(settings)?;
        let audit = self.audit(&settings)?;
        let audit = if is_verbose { audit.verbose() } else { audit };
        self.audited = None;
        self.screenshots.begin_audit(postpones);
        let tools = Tools::new().catalogues(&self.catalogues);
        let tools = match settings["ocr"].as_str() {
            Some("off") => tools.without_ocr("OCR is off"),
            mode => tools
                .ocr(&self.screenshots)
                .thorough_ocr(mode == Some("on")),
        };
        let submission = match since {
            Some(baseline) => self
                .submission()?
                .since(Baseline::parse("the last build", &baseline)?),
            None => self.submission()?,
        };
        self.audited = Some(audit.check(submission, &tools)?);
        Ok(())
    }

    /// Whether the latest audit left images for later.
    #[wasm_bindgen(js_name = hasPutOff)]
    pub fn has_put_off(&self) -> bool {
        self.screenshots.has_put_off()
    }

    /// The next picture whose text the latest audit asked for, as a PGM file.
    #[wasm_bindgen(js_name = takeStrip)]
    pub fn take_strip(&self) -> Option<Vec<u8>> {
        self.screenshots.take_strip()
    }

    /// `text` is `None` if the strip could not be read.
    pub fn learn(&self, strip: Vec<u8>, text: Option<String>) {
        self.screenshots.learn(strip, text);
    }

    /// The latest audit: `json`, `html` and `markdown` as the command writes them, and `sketch`
    /// and `drawn` for the page, without and with pictures. `baseline` is for the next build's `since`.
    pub fn render(&self, format: &str) -> Result<String, JsError> {
        let audited = self
            .audited
            .as_ref()
            .ok_or_else(|| JsError::new("nothing was checked"))?;
        Ok(match format {
            "json" => audited.render(Format::Json),
            "html" => audited.render(Format::Html),
            "markdown" => audited.render(Format::Markdown),
            "baseline" => audited.baseline().to_json(),
            "sketch" => audited.embedded(false),
            "drawn" => audited.embedded(true),
            _ => return Err(JsError::new("no such format")),
        })
    }

    /// The copy is called `copy`.
    pub fn scrub(
        &self,
        settings: &str,
        name: &str,
        bytes: Vec<u8>,
        copy: &str,
    ) -> Result<CleanCopy, JsError> {
        let audit = self.audit(&serde_json::from_str(settings)?)?;
        // The copy has the paper's screenshots, whose text is known by now.
        self.screenshots.begin_audit(true);
        let tools = Tools::new().ocr(&self.screenshots);
        let (bytes, removed, unproved, left) = if Supplement::is_archive(name, &bytes) {
            let mut out = Cursor::new(Vec::new());
            let changes = audit.scrub_supplement(&Supplement::new(name, bytes), &[], &mut out)?;
            let left = audit.what_is_left(Supplement::new(copy, out.get_ref().clone()), &tools)?;
            (out.into_inner(), changes.removed, changes.unproved, left)
        } else {
            let clean = audit.scrub(Document::new(name, bytes), copy, &tools)?;
            (clean.bytes, clean.removed, Vec::new(), clean.report)
        };
        let summary =
            json!({"removed": removed, "unproved": unproved, "left": left.findings, "unread": left.unread}).to_string();
        Ok(CleanCopy { bytes, summary })
    }
}

impl Desk {
    fn in_role<'a>(&'a self, role: &'a str) -> impl Iterator<Item = &'a Input> {
        self.inputs.iter().filter(move |input| input.role == role)
    }

    fn audit(&self, settings: &Value) -> Result<Audit, JsError> {
        let mut audit = settings::audit(settings)?;
        for Input { name, bytes, .. } in self.in_role("profile") {
            audit = audit.profile(name, std::str::from_utf8(bytes)?)?;
        }
        for Input { name, bytes, .. } in self.in_role("promises") {
            audit = audit.promises(name, std::str::from_utf8(bytes)?)?;
        }
        Ok(audit)
    }

    fn submission(&self) -> Result<Submission, JsError> {
        let document = |role| {
            let input = self.in_role(role).next()?;
            Some(Document::new(&input.name, input.bytes.clone()))
        };
        let mut supplements = self
            .in_role("supplement")
            .map(|input| Supplement::new(&input.name, input.bytes.clone()));
        let first = match document("paper") {
            Some(paper) => Submission::new(paper),
            None => Submission::of_supplement(
                supplements
                    .next()
                    .ok_or_else(|| JsError::new("there is no paper"))?,
            ),
        };
        let papers = first
            .appendix(document("appendix"))
            .reviewed(document("reviewed"))
            .reviewed_appendix(document("reviewed-appendix"));
        let sources = self
            .in_role("source")
            .map(|input| Supplement::new(&input.name, input.bytes.clone()));
        Ok(supplements.fold(
            sources.fold(papers, Submission::source),
            Submission::supplement,
        ))
    }
}
