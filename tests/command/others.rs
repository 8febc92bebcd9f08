//! The config, and the commands besides `check` and `batch`.

use predicates::str::contains;

use crate::desk::{Desk, Printed};

#[test]
fn after_init_a_bare_call_is_the_whole_command() {
    let desk = Desk::new();
    desk.run("init").code(0);
    desk.run("").code(0).stdout(contains(
        "paper.pdf and appendix.pdf, with the settings of deskcheck.toml",
    ));
    desk.run("init").refuses(&["exists already"]);
}

#[test]
fn a_config_above_the_paper_sets_severities_words_and_waivers() {
    let desk = Desk::new();
    desk.write("sub/p.pdf", desk.read("faulty.pdf"));
    let config = "\u{feff}select = [\"anonymity/url\", \"captions/trials\", \
     \"captions/hardware\"]\n[rules]\n\"captions/trials\" = \
     \"error\"\n[words]\nhardware = [\"offered load\"]\n[[waiver]]\nrule = \
     \"anonymity/url\"\nevidence = \"github.com/ivaldorrey\"\nreason = \
     \"agreed\"\n[[waiver]]\nrule = \"anonymity/url\"\nevidence = \
     \"gone.org\"\nreason = \"old\"\n";
    desk.write("deskcheck.toml", config.replace('\n', "\r\n"));
    let answer = desk.run("sub/p.pdf --format json");
    assert_eq!(
        (answer.rules("error"), answer.rules("warning")),
        (vec!["captions/trials".to_owned()], vec![])
    );
    assert_eq!(
        [
            &answer.json()["waived"][0]["waiver"],
            &answer.json()["unused_waivers"][0]
        ],
        ["agreed", "anonymity/url “gone.org”"]
    );
    assert!(
        desk.run("sub/p.pdf --no-config --format json")
            .rules("error")
            .contains(&"anonymity/url".into())
    );
}

#[test]
fn a_mistake_in_a_config_is_named() {
    let desk = Desk::new();
    for (config, cause) in [
        ("\nvenu = \"mlsys\"", "line 2"),
        ("ignore = [\"anonymty\"]", "`anonymity`"),
        ("[[waiver]]\nrule = \"pages\"", "reason"),
        ("schema = 2", "newer"),
    ] {
        desk.write("deskcheck.toml", config);
        desk.run("paper.pdf").refuses(&["deskcheck.toml", cause]);
    }
}

#[test]
fn a_workshop_extends_a_venue_in_three_lines() {
    let desk = Desk::new();
    desk.write(
        "shop.toml",
        "extends = \"mlsys-2026\"\n[pages]\nsubmission = 3\n",
    );
    assert_eq!(
        desk.run("paper.pdf --venue shop.toml --format json")
            .rules("error"),
        ["pages/body-limit"]
    );
    desk.run("venues shop.toml")
        .stdout(contains("submission                3"));
    desk.run("venues").stdout(contains("neurips-2026"));
    desk.run("paper.pdf --venue mlsis").refuses(&["`mlsys`"]);
    desk.run("paper.pdf --track short").refuses(&["industrial"]);
}

#[test]
fn scrub_removes_what_hides_and_lists_the_rest() {
    let desk = Desk::new();
    let before = desk.read("faulty.pdf");
    desk.run("scrub faulty.pdf -o clean.pdf")
        .code(1)
        .stdout(contains("metadata of included figures"))
        .stdout(contains("anonymity/url"));
    let left = desk
        .run("clean.pdf --select anonymity --format json")
        .rules("error");
    assert_eq!(
        left,
        [
            "anonymity/url",
            "anonymity/acknowledgements",
            "anonymity/acknowledgements"
        ]
    );
    desk.run("scrub faulty.pdf -o ./faulty.pdf")
        .refuses(&["input"]);
    assert_eq!(desk.read("faulty.pdf"), before);
}

#[test]
fn inspect_shows_the_model() {
    let model = Desk::new()
        .run("inspect camera-ready.pdf --format json")
        .json();
    assert_eq!(
        model["title"],
        "Wrenlock: Queue-Aware Adapter Prefetching for Multi-Tenant LLM Serving"
    );
    assert_eq!(
        model["authors"],
        serde_json::json!([
            "Inés Valdorrey",
            "Tomáš Brezhinka",
            "Zoë Okarinde",
            "Haruto Minesawa"
        ])
    );
    assert_eq!(
        [&model["pages"], &model["columns"], &model["body_last_page"]],
        [6, 2, 4]
    );
    assert_eq!(
        [
            &model["template"]["mode"],
            &model["claims"][0]["number"],
            &model["sections"][0]["title"]
        ],
        ["final", "2.9×", "Introduction"]
    );
}

#[test]
fn the_manual_is_built_in() {
    let desk = Desk::new();
    desk.run("rules")
        .stdout(contains("anonymity/url                error    submission"));
    desk.run("explain pages/body-limit")
        .stdout(contains("Fix. Cut text"));
    desk.run("completions zsh").stdout(contains("--page-limit"));
    desk.run("explain body-limt")
        .refuses(&["`pages/body-limit`"]);
}
