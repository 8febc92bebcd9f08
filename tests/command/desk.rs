//! A scratch folder that holds the samples, and ways to read what the command printed there.

use std::path::{Path, PathBuf};
use std::process::Command;

use assert_cmd::assert::Assert;
use assert_cmd::prelude::*;
use predicates::str::contains;
use serde_json::Value;

pub struct Desk(tempfile::TempDir);

impl Desk {
    pub fn new() -> Desk {
        let desk = Desk(tempfile::tempdir().unwrap());
        desk.copy_in("sample_pdfs");
        desk
    }

    /// Copies in all that a folder of the project holds.
    pub fn copy_in(&self, folder: &str) {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
        for entry in walkdir::WalkDir::new(&folder) {
            let path = entry.unwrap().into_path();
            if path.is_file() {
                let name = path.strip_prefix(&folder).unwrap().to_str().unwrap();
                self.write(name, std::fs::read(&path).unwrap());
            }
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
    }

    /// Writes a changed copy of a sample.
    pub fn edit(&self, sample: &str, name: &str, change: impl FnOnce(&mut lopdf::Document)) {
        let mut document = lopdf::Document::load_mem(&self.read(sample)).unwrap();
        change(&mut document);
        let mut bytes = Vec::new();
        document.save_to(&mut bytes).unwrap();
        self.write(name, bytes);
    }

    /// The command with its arguments as they would be typed in a shell.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(assert_cmd::cargo::cargo_bin!("deskcheck"));
        command.args(shlex::split(arguments).unwrap());
        command
            .current_dir(self.0.path())
            .env("XDG_CACHE_HOME", self.path("cache"))
            .env("XDG_DATA_HOME", self.path("data"))
            .env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn run(&self, arguments: &str) -> Assert {
        self.command(arguments).assert()
    }
}

pub trait Printed {
    fn out(&self) -> String;

    fn json(&self) -> Value {
        serde_json::from_str(&self.out()).unwrap_or_else(|_| panic!("no JSON in {}", self.out()))
    }

    /// The rules of the findings of a severity.
    fn rules(&self, severity: &str) -> Vec<String> {
        rules(&self.json(), severity)
    }

    /// There is no report, and the message has each of `parts`.
    fn refuses(self, parts: &[&str]);
}

impl Printed for Assert {
    fn out(&self) -> String {
        String::from_utf8(self.get_output().stdout.clone()).unwrap()
    }

    #[track_caller]
    fn refuses(self, parts: &[&str]) {
        let mut refusal = self.code(2).stdout("");
        for part in parts {
            refusal = refusal.stderr(contains(*part));
        }
    }
}

pub fn rules(report: &Value, severity: &str) -> Vec<String> {
    let findings = report["findings"].as_array().unwrap().iter();
    findings
        .filter(|finding| finding["severity"] == severity)
        .map(|finding| finding["rule"].as_str().unwrap().to_owned())
        .collect()
}

/// Draws more on the first page, with Helvetica as `/H`.
pub fn draw(document: &mut lopdf::Document, operators: &str) {
    let font =
        lopdf::dictionary! { "Type" => "Font", "Subtype" => "Type1", "BaseFont" => "Helvetica" };
    let page = document.page_iter().next().unwrap();
    let resources = document
        .get_or_create_resources(page)
        .unwrap()
        .as_dict_mut()
        .unwrap();
    resources
        .get_mut(b"Font")
        .unwrap()
        .as_dict_mut()
        .unwrap()
        .set("H", font);
    document
        .add_page_contents(page, format!("\nq {operators} Q").into_bytes())
        .unwrap();
}
