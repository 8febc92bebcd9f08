//! A scrubbed copy unpacks, and equals the input in all that the scrub does not list.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use zip::write::SimpleFileOptions;

use super::{Changes, Replacement, scrub};
use crate::archive::{Archive, FolderEntry};

#[derive(Clone, Debug, PartialEq)]
enum Item {
    File(Vec<u8>, u32),
    Folder,
    Link(String),
}

type Tree = BTreeMap<String, Item>;

fn scrubbed(archive: &Archive, replacements: &[Replacement]) -> (Tree, Changes) {
    let mut out = Cursor::new(Vec::new());
    let changes = scrub(archive, replacements, &|_| None, &mut out).unwrap();
    (unpacked(out.into_inner()), changes)
}

/// By another reader than our own.
fn unpacked(zip: Vec<u8>) -> Tree {
    let mut zip = zip::ZipArchive::new(Cursor::new(zip)).unwrap();
    let count = zip.len();
    let member = |index| {
        let (mut member, mut bytes) = (zip.by_index(index).unwrap(), Vec::new());
        member.read_to_end(&mut bytes).unwrap();
        let item = match () {
            () if member.is_dir() => Item::Folder,
            () if member.is_symlink() => Item::Link(String::from_utf8(bytes).unwrap()),
            () => Item::File(bytes, member.unix_mode().unwrap() & 0o777),
        };
        (
            String::from_utf8_lossy(member.name_raw())
                .trim_end_matches('/')
                .to_owned(),
            item,
        )
    };
    (0..count).map(member).collect()
}

fn as_zip(tree: &Tree) -> Vec<u8> {
    let (mut zip, options) = (
        zip::ZipWriter::new(Cursor::new(Vec::new())),
        SimpleFileOptions::default(),
    );
    for (path, item) in tree {
        match item {
            Item::Folder => zip.add_directory(path, options).unwrap(),
            Item::Link(target) => zip.add_symlink(path, target, options).unwrap(),
            Item::File(bytes, mode) => {
                zip.start_file(path, options.unix_permissions(*mode))
                    .unwrap();
                zip.write_all(bytes).unwrap();
            }
        }
    }
    zip.finish().unwrap().into_inner()
}

fn append(tar: &mut tar::Builder<Vec<u8>>, path: &str, item: &Item) {
    let mut header = tar::Header::new_gnu();
    let (kind, bytes, mode) = match item {
        Item::Folder => (tar::EntryType::Directory, &[][..], 0o755),
        Item::Link(_) => (tar::EntryType::Symlink, &[][..], 0o777),
        Item::File(bytes, mode) => (tar::EntryType::Regular, &bytes[..], *mode),
    };
    header.set_entry_type(kind);
    header.set_size(bytes.len() as u64);
    header.set_mode(mode);
    match item {
        Item::Link(target) => tar.append_link(&mut header, path, target).unwrap(),
        _ => tar.append_data(&mut header, path, bytes).unwrap(),
    }
}

fn as_tar(tree: &Tree) -> Vec<u8> {
    let mut tar = tar::Builder::new(Vec::new());
    tree.iter()
        .for_each(|(path, item)| append(&mut tar, path, item));
    tar.into_inner().unwrap()
}

fn as_folder(tree: &Tree) -> Archive {
    let entry = |(path, item): (&String, &Item)| match item {
        Item::Folder => FolderEntry::folder(path),
        Item::Link(target) => FolderEntry::link(path, target.clone()),
        Item::File(bytes, mode) => FolderEntry::file(path, bytes.len() as u64).mode(*mode),
    };
    let items: Vec<Item> = tree.values().cloned().collect();
    Archive::of_folder(
        "code".into(),
        tree.iter().map(entry).collect(),
        move |index| match &items[index] {
            Item::File(bytes, _) => Ok(Cursor::new(bytes.clone())),
            other => panic!("{other:?} was opened"),
        },
    )
}

fn trees() -> impl Strategy<Value = Tree> {
    let name = prop::sample::select(vec![
        "a b",
        "naïve",
        "数据",
        "-rf",
        "x'y",
        "latest.py",
        "..z",
    ]);
    let folder = prop::sample::select(vec!["", "d/", "d/e f/", "d/__pycache__/", ".git/"]);
    let target = prop::sample::select(vec![
        "a b",
        "../a b",
        "../../a b",
        "d/../../..",
        "/home/kim/data",
        "~/data",
    ]);
    let mode = prop::sample::select(vec![0o644, 0o755, 0o600, 0o444]);
    let item = prop_oneof![
        3 => (prop::collection::vec(any::<u8>(), 0..40), mode).prop_map(|(bytes, mode)| Item::File(bytes, mode)),
        1 => Just(Item::Folder),
        2 => target.prop_map(|target| Item::Link(target.into())),
    ];
    prop::collection::btree_map(
        (folder, name).prop_map(|(folder, name)| format!("{folder}{name}")),
        item,
        1..12,
    )
}

fn stays(path: &str, item: &Item) -> bool {
    let leads_out = |target: &str| match target {
        "a b" => false,
        "../a b" => !path.contains('/'),
        "../../a b" | "d/../../.." => path.matches('/').count() < 2,
        _ => true,
    };
    !path.starts_with(".git/")
        && !path.contains("__pycache__")
        && !matches!(item, Item::Link(target) if leads_out(target))
}

proptest! {
    #![proptest_config(Config { cases: 60, rng_seed: RngSeed::Fixed(24), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_copy_equals_its_input_in_all_that_is_not_listed(tree in trees()) {
        let (kept, dropped): (Tree, Tree) = tree.clone().into_iter().partition(|(path, item)| stays(path, item));
        let packed = [as_zip(&tree), as_tar(&tree)].map(|bytes| Archive::of_bytes("code".into(), bytes));
        for archive in packed.into_iter().chain([as_folder(&tree)]) {
            let (copy, changes) = scrubbed(&archive, &[]);
            prop_assert_eq!(&copy, &kept);
            let listed: usize = changes.removed.iter().map(|(_, count)| count).sum();
            prop_assert_eq!(listed, dropped.values().filter(|item| **item != Item::Folder).count());
        }
    }
}

fn file(bytes: impl AsRef<[u8]>) -> Item {
    Item::File(bytes.as_ref().to_vec(), 0o644)
}

/// One member's clean copy, and whether it is named as unproved.
fn one(name: &str, bytes: impl AsRef<[u8]>, replacements: &[Replacement]) -> (Vec<u8>, bool) {
    let (mut copy, changes) = scrubbed(
        &as_folder(&Tree::from([(name.into(), file(bytes))])),
        replacements,
    );
    let Some(Item::File(bytes, _)) = copy.remove(name) else {
        panic!("{name} is gone")
    };
    (bytes, changes.unproved == [name])
}

fn holds(bytes: &[u8], text: &str) -> bool {
    memchr::memmem::find(bytes, text.as_bytes()).is_some()
}

#[test]
fn a_hard_link_becomes_a_copy_and_the_last_member_of_a_name_stays() {
    let mut tar = tar::Builder::new(Vec::new());
    append(&mut tar, "a", &file("first"));
    let mut link = tar::Header::new_gnu();
    link.set_entry_type(tar::EntryType::Link);
    link.set_size(0);
    link.set_mode(0o644);
    tar.append_link(&mut link, "b", "a").unwrap();
    append(&mut tar, "a", &file("second"));
    let (copy, _) = scrubbed(
        &Archive::of_bytes("code".into(), tar.into_inner().unwrap()),
        &[],
    );
    assert_eq!(
        copy,
        Tree::from([("a".into(), file("second")), ("b".into(), file("first"))])
    );
}

#[test]
fn history_goes_whatever_it_is_called() {
    let paths = [
        "old/HEAD",
        "old/objects/ab/cd",
        "old/config",
        "deskcheck.toml",
        "scene/objects/cup.obj",
    ];
    let mut tree: Tree = paths
        .into_iter()
        .map(|path| (path.into(), file("x")))
        .collect();
    tree.insert("backup.bin".into(), file("# v2 git bundle\n"));
    assert_eq!(
        Vec::from_iter(scrubbed(&as_folder(&tree), &[]).0.into_keys()),
        ["scene/objects/cup.obj"]
    );
}

#[test]
fn a_short_name_is_replaced_only_as_a_word() {
    let replacements = [Replacement::new("lin", "user").unwrap()];
    let encoded = "iVBORw0KGgoAAAANSUhEUgAAAXQAAAD4CAYAAAAJmJb0+lin/AAAABHNCSVQICAgIfAhkiAAAAAl";
    let (copy, _) = one(
        "run.log",
        format!("/home/lin/linear lin2 berlin\\nlin {encoded}"),
        &replacements,
    );
    assert_eq!(
        String::from_utf8(copy).unwrap(),
        format!("/home/user/linear user2 berlin\\nuser {encoded}")
    );

    let link = Tree::from([("data".into(), Item::Link("lin/data".into()))]);
    assert_eq!(
        scrubbed(&as_folder(&link), &replacements).0["data"],
        Item::Link("user/data".into())
    );
}

#[test]
fn a_replacement_that_would_break_json_is_not_made() {
    let json = br#"{"user": "akimoto"}"#;
    assert_eq!(
        one(
            "a.json",
            json,
            &[Replacement::new("akimoto", "\"").unwrap()]
        ),
        (json.to_vec(), true)
    );
}

#[test]
fn a_notebook_keeps_its_widgets_and_its_numbers() {
    let notebook = |cell: &str, own: &str| {
        format!(
            r#"{{"cells": [{{"metadata": {{{cell}}}, "n": 123456789012345678901234567890}}], "metadata": {{{own}"widgets":{{"a": 1.10}}}}}}"#
        )
    };
    let (copy, _) = one(
        "a.ipynb",
        notebook(
            r#""executionInfo": "Ada Kim""#,
            r#""authors": ["Ada Kim"], "#,
        ),
        &[],
    );
    assert_eq!(String::from_utf8(copy).unwrap(), notebook("", ""));
}

#[test]
fn comments_and_tracked_changes_lose_their_authors() {
    let parts = [
        (
            "word/document.xml",
            r#"<w:body><w:ins w:author="Ada Kim"><w:t>kept</w:t></w:ins></w:body>"#,
        ),
        (
            "xl/comments1.xml",
            "<comments><authors><author>Ada Kim</author></authors><t>Ada Kim:</t></comments>",
        ),
        (
            "xl/persons/person.xml",
            r#"<personList><person displayName="Ada Kim" id="7"/></personList>"#,
        ),
    ];
    let office = as_zip(
        &parts
            .into_iter()
            .map(|(name, xml)| (name.into(), file(xml)))
            .collect(),
    );
    let copy = unpacked(one("a.docx", office, &[]).0);
    assert!(
        copy.values()
            .all(|part| matches!(part, Item::File(xml, _) if !holds(xml, "Ada Kim")))
    );
    assert!(
        matches!(&copy["word/document.xml"], Item::File(xml, _) if holds(xml, "<w:t>kept</w:t>"))
    );
}

#[test]
fn a_picture_loses_its_metadata_only_if_its_pixels_can_be_compared() {
    use img_parts::{DynImage, ImageEXIF};
    for format in [
        image::ImageFormat::Png,
        image::ImageFormat::Jpeg,
        image::ImageFormat::WebP,
    ] {
        let mut plain = Cursor::new(Vec::new());
        image::RgbImage::from_pixel(9, 7, image::Rgb([9, 80, 200]))
            .write_to(&mut plain, format)
            .unwrap();
        let mut picture = DynImage::from_bytes(plain.into_inner().into())
            .unwrap()
            .unwrap();
        picture.set_exif(Some(
            b"MM\0*\0\0\0\x08\0\x01\x01\x3b\0\x02\0\0\0\x04Kim\0\0\0\0\0"[..].into(),
        ));
        let (copy, is_unproved) = one("a", picture.encoder().bytes(), &[]);
        assert!(!holds(&copy, "Kim") && !is_unproved, "{format:?}");
        assert_eq!(image::load_from_memory(&copy).unwrap().width(), 9);
    }
    let no_pixels = b"\xff\xd8\xff\xfe\0\x05Kim\xff\xd9";
    assert_eq!(one("a.jpg", no_pixels, &[]), (no_pixels.to_vec(), true));
}

#[test]
fn an_avif_picture_keeps_the_box_that_holds_it_together() {
    let avif = b"\0\0\0\x14ftypavif\0\0\0\0mif1\0\0\0\x0cmeta\0\0\0\0";
    assert_eq!(one("a.avif", avif, &[]).0, avif);
}

#[test]
fn a_name_is_replaced_all_along_a_line_that_is_too_long_to_hold() {
    let entry = format!("/home/adakim/{}, ", "-".repeat(982));
    let line = entry.repeat(crate::archive::limits::HELD as usize / entry.len() + 4000);
    let archive = Archive::of_bytes("log.txt".into(), line.clone().into_bytes());
    let (tree, _) = scrubbed(&archive, &[Replacement::new("adakim/---", "user").unwrap()]);
    let Item::File(bytes, _) = &tree["log.txt"] else {
        panic!("it is no file")
    };
    assert!(*bytes == line.replace("adakim/---", "user").as_bytes());
}
