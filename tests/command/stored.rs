//! What users stored with earlier releases still opens. The release that names a folder of
//! `tests/stored` wrote or read every file in it, so none of them may ever be changed.

use predicates::str::contains;
use serde_json::Value;

use crate::desk::{Desk, Printed};

fn desk_of(release: &str) -> Desk {
    let desk = Desk::new();
    desk.copy_in(&format!("tests/stored/{release}"));
    desk
}

#[test]
fn its_config_and_profile_hold() {
    let desk = desk_of("first-release");
    desk.run("--config init.toml").code(0);
    let report = desk.run("--config full.toml --format json").code(1).json();
    assert_eq!(report["venue"], "workshop");
    assert_eq!(report["page_limit"], 3);
    assert_eq!(report["waived"][0]["waiver"], "agreed with the chairs");
}

#[test]
fn its_ledger_holds() {
    let call = "camera-ready.pdf --stage camera-ready --promises ledger.toml";
    desk_of("first-release")
        .run(call)
        .code(0)
        .stdout(contains("A: Leases might starve a request: present in"));
}

#[test]
fn its_shards_merge_with_the_verdicts_that_it_gave() {
    let desk = desk_of("first-release");
    desk.run("merge shard-1 shard-2 -o merged").code(1);
    let verdicts: Vec<Value> = desk
        .text("merged/results.jsonl")
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap()["verdict"].take())
        .collect();
    // The page budget was left out, which is why it was skipped and the first paper passes.
    assert_eq!(verdicts, ["pass", "fail", "incomplete"]);
    assert!(desk.text("merged/reports/2.html").contains("Valdorrey"));
}

#[test]
fn the_second_releases_shards_merge_and_their_notes_name_no_command() {
    let desk = desk_of("second-release");
    desk.run("merge shard-1 shard-2 -o merged")
        .code(1)
        .stdout(contains("1 pass, 2 fail, 0 incomplete"));
    let note = desk.text("merged/notes/2.txt");
    assert!(
        note.contains("To fix: Link an anonymous mirror") && !note.contains("deskcheck"),
        "{note}"
    );
    assert!(
        desk.text("merged/reports/2.html")
            .contains("deskcheck scrub")
    );
}

#[test]
fn the_second_releases_catalogue_index_opens() {
    let desk = desk_of("second-release");
    let mut index = Vec::new();
    let packed = desk.read("list.index.gz");
    std::io::copy(&mut flate2::read::GzDecoder::new(&packed[..]), &mut index).unwrap();
    let catalogue = deskcheck::Catalogue::open("list.index", std::io::Cursor::new(index)).unwrap();
    assert_eq!(catalogue.publications(), 1);
}

#[test]
fn a_baseline_still_knows_its_warnings() {
    let call = "faulty.pdf --ocr off --since baseline.json --format json";
    let report = desk_of("third-release").run(call).code(1).json();
    assert!(report["since"]["kept"].as_u64() > Some(10));
}
