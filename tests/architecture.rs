//! What docs/architecture.md promises of the source, checked on the source.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use regex_lite::Regex;

/// Each may use only those before it.
const LAYERS: &[&str] = &[
    "geometry",
    "severity",
    "unread",
    "parallel",
    "synctex",
    "archive",
    "pdf",
    "text",
    "identity",
    "toml_file",
    "catalogue",
    "layout",
    "ocr",
    "paper",
    "measure",
    "numbers",
    "mentions",
    "supplement",
    "venue",
    "rules",
    "config",
    "report",
    "audit",
    "batch",
    "fuzz",
];

/// A module or an item, from the root of its crate.
type ItemPath = Vec<String>;

/// A file of the library, without its tests and comments.
struct Source {
    module: ItemPath,
    code: String,
}

fn library() -> Vec<Source> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let files = walkdir::WalkDir::new(&root)
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    let source = |path: std::path::PathBuf| {
        let name = path
            .strip_prefix(&root)
            .ok()?
            .to_str()?
            .strip_suffix(".rs")?;
        let is_for_tests = ["tests", "harness", "fixture"]
            .iter()
            .any(|end| name.ends_with(end));
        if is_for_tests || name.starts_with("bin") || name == "lib" {
            return None;
        }
        let text = std::fs::read_to_string(&path).unwrap();
        let lines = text.lines().take_while(|line| *line != "mod tests {");
        let code = lines.filter(|line| !line.trim_start().starts_with("//"));
        let module = name.split(['/', '\\']).filter(|part| *part != "mod");
        Some(Source {
            module: module.map(str::to_owned).collect(),
            code: code.collect::<Vec<_>>().join("\n"),
        })
    };
    files.filter_map(source).collect()
}

/// `a::{b, c::{d, e}}` as `a::b`, `a::c::d` and `a::c::e`.
fn flattened(tree: &str) -> Vec<String> {
    let (mut paths, mut prefixes, mut current) = (Vec::new(), vec![String::new()], String::new());
    for char in tree.chars().chain([',']) {
        if !"{},".contains(char) {
            current.push(char);
            continue;
        }
        let name = std::mem::take(&mut current);
        let name = name.split_whitespace().next().unwrap_or_default();
        let path = format!("{}{name}", prefixes.last().unwrap());
        if char == '{' {
            prefixes.push(path);
            continue;
        }
        paths.extend((!name.is_empty()).then_some(path));
        if char == '}' {
            prefixes.pop();
        }
    }
    paths
}

impl Source {
    fn name(&self) -> String {
        self.module.join("/")
    }

    /// All that it imports or names by a path. Those in this crate start with `crate`.
    fn paths(&self) -> Vec<ItemPath> {
        let import = Regex::new(r"\buse ([^;]*);").unwrap();
        let inline = Regex::new(r"\b(crate|super|std)(::\w+)+").unwrap();
        let imported = import
            .captures_iter(&self.code)
            .flat_map(|found| flattened(&found[1]));
        let rest = import.replace_all(&self.code, "");
        let named = inline
            .find_iter(&rest)
            .map(|found| found.as_str().to_owned());
        imported
            .chain(named)
            .map(|path| self.absolute(&path))
            .collect()
    }

    fn absolute(&self, path: &str) -> ItemPath {
        let parts: Vec<String> = path.split("::").map(str::to_owned).collect();
        let up = parts.iter().take_while(|part| *part == "super").count();
        let is_child = self.code.contains(&format!("mod {};", parts[0]));
        if up == 0 && !is_child {
            return parts;
        }
        [
            &["crate".to_owned()],
            &self.module[..self.module.len() - up],
            &parts[up..],
        ]
        .concat()
    }

    /// The paths into this crate, without `crate`.
    fn own_paths(&self) -> impl Iterator<Item = ItemPath> {
        let own = self.paths().into_iter().filter(|path| path[0] == "crate");
        own.map(|path| path[1..].to_vec())
    }
}

#[test]
fn nested_imports_are_seen() {
    let source = Source {
        module: vec!["paper".into(), "read".into()],
        code: "use crate::{rules::{Flag, Rule as R}, audit};\nuse std::{fs, env};\nsuper::x();"
            .into(),
    };
    let paths: Vec<String> = source.paths().iter().map(|path| path.join(" ")).collect();
    assert_eq!(
        paths,
        [
            "crate rules Flag",
            "crate rules Rule",
            "crate audit",
            "std fs",
            "std env",
            "crate paper x"
        ]
    );
}

#[test]
fn imports_point_one_way() {
    let rank = |path: &ItemPath| LAYERS.iter().position(|layer| *layer == path[0]);
    for source in library() {
        let name = source.name();
        let own =
            rank(&source.module).unwrap_or_else(|| panic!("{name} needs a place among the layers"));
        for path in source.own_paths() {
            assert!(
                rank(&path).is_some_and(|used| used <= own),
                "{name} uses {path:?}"
            );
        }
    }
}

#[test]
fn no_folder_has_a_cycle() {
    let sources = library();
    // Where an item that a folder hands on comes from.
    let mut homes: BTreeMap<ItemPath, ItemPath> = BTreeMap::new();
    for source in &sources {
        for path in source
            .own_paths()
            .filter(|path| path.starts_with(&source.module))
        {
            homes.insert([&source.module, &path[path.len() - 1..]].concat(), path);
        }
    }

    let mut edges: BTreeSet<(ItemPath, ItemPath)> = BTreeSet::new();
    for source in &sources {
        for path in source.own_paths() {
            let (from, to) = (&source.module, homes.get(&path).unwrap_or(&path));
            // The two siblings under which the paths part.
            if let Some(fork) = from.iter().zip(to).position(|(a, b)| a != b) {
                edges.insert((from[..=fork].to_vec(), to[..=fork].to_vec()));
            }
        }
    }

    // Only the edges of a cycle, and those that lead to one, outlast this.
    loop {
        let users: BTreeSet<ItemPath> = edges.iter().map(|(from, _)| from.clone()).collect();
        let before = edges.len();
        edges.retain(|(_, to)| users.contains(to));
        if edges.len() == before {
            break;
        }
    }
    assert!(edges.is_empty(), "{edges:?}");
}

#[test]
fn only_the_rules_name_a_rule() {
    let ids = deskcheck::manual::entries();
    for source in library()
        .iter()
        .filter(|source| source.module[0] != "rules")
    {
        let named = ids
            .iter()
            .find(|rule| source.code.contains(&format!("\"{}\"", rule.id)));
        assert!(
            named.is_none(),
            "{} names a rule: give the rule a tag",
            source.name()
        );
    }
}

#[test]
fn rules_do_not_read_the_pages_anew() {
    let pages = Regex::new(r"\.sheets?\b").unwrap();
    for source in library()
        .iter()
        .filter(|source| source.module[0] == "rules")
    {
        assert!(!pages.is_match(&source.code), "{}", source.name());
    }
}

#[test]
fn the_library_does_not_touch_the_world() {
    const WORLD: [&str; 5] = ["fs", "process", "env", "time", "net"];
    for source in library() {
        for path in source.paths() {
            // An address is only a value.
            let is_address = path.last().is_some_and(|name| name.ends_with("Addr"));
            let touches = path[0] == "std" && WORLD.contains(&path[1].as_str()) && !is_address;
            assert!(!touches, "{} uses {path:?}", source.name());
        }
    }
}

#[test]
fn word_lists_have_lines_that_a_diff_can_show() {
    const WIDEST: usize = 100;
    for file in Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("checks/words")
        .read_dir()
        .unwrap()
    {
        let text = std::fs::read_to_string(file.unwrap().path()).unwrap();
        assert_eq!(
            text.lines().find(|line| line.chars().count() > WIDEST),
            None
        );
    }
}
