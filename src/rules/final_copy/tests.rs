use crate::rules::Ledger;
use crate::rules::harness::*;

fn summarised(summary: &str) -> Draft {
    Draft::blank().opening("Zoë Quillon, Bo R. Ternhag", summary)
}

#[test]
fn title_abstract_and_authors() {
    let paper = || summarised("Wren is 41% faster.");
    let title =
        |held: &str| rule("final/title").with(|audit| audit.settings.title = Some(held.into()));
    title("\\textsc{Wren}: fair queues \\\\ for {Model} Serving").passes(paper());
    title("Wren: Fair Queues for Model Training").finds(paper(), Error, "[-Training-] {+Serving+}");
    let summary = |held: &str| {
        rule("final/abstract").with(|audit| audit.settings.summary = Some(held.into()))
    };
    summary("Abstract\r\nWren is\r\n41\\% faster.\r\n").passes(paper());
    summary("Wren is 44% faster.").finds(paper(), Error, "[-44%-] {+41%+}");
    summary("\\sys{} is 41\\% faster.").finds(paper(), Warning, "{+Wren+}");
    let authors = |held: [&str; 2]| {
        rule("final/authors").with(|audit| audit.settings.authors = held.map(String::from).into())
    };
    authors(["Zo\\\"{e} Quillon", "Ternhag, Bo~R."]).passes(paper());
    authors(["Zoe Quillon", "Bo R. Ternhag"]).finds(paper(), Error, "[-Zoe Quillon-]");
    authors(["Zoë Quillon", "Bo Ternhag"]).finds(paper(), Error, "{+Bo R. Ternhag+}");
    authors(["Bo R. Ternhag", "Zoë Quillon"]).finds(paper(), Error, "order");
}

#[test]
fn new_claim() {
    let reviewed = summarised("On long prompts Wren is 2.3× faster than Tern.")
        .text("It uses 41% less memory.");
    Trial {
        submitted: Some(reviewed),
        ..rule("final/new-claim")
    }
    .passes(summarised(
        "On long prompts Wren is 2.3x faster than Tern. It uses 41% less memory.",
    ))
    .finds(
        summarised("On long prompts Wren is 2.4× faster than Tern."),
        Note,
        "2.3× in the reviewed version is now 2.4×",
    )
    .finds(
        summarised("On long prompts Wren is 2.3× faster than Tern. It saves 57% energy."),
        Warning,
        "57%",
    );
}

#[test]
fn promise() {
    let ledger = Ledger::parse(
        "[[promise]]\nreviewer = 2\nconcern = \"Starvation\"\nsection = 2\nphrase = \
         \"cannot starve\"",
    )
    .ok();
    let trial = rule("final/promise").with(|audit| audit.settings.promises = ledger);
    let kept = || Draft::paper().text("A tenant cannot starve.");
    trial.passes(kept()).finds(
        Draft::paper()
            .heading("3 Design")
            .text("A tenant cannot starve."),
        Error,
        "though §3 does",
    );
    Trial {
        submitted: Some(kept()),
        ..trial
    }
    .finds(kept(), Warning, "word for word");
    assert!(
        Ledger::parse("[[promise]]\nconcern = \"Vague\"")
            .unwrap_err()
            .contains("Vague")
    );
}

#[test]
fn artifact() {
    let linked = || Draft::paper().text("Our code is at https://github.com/aquillon/wren.");
    let appendix = |text| {
        Draft::blank()
            .set("B", 17.0, "Appendix")
            .heading("A. Artifact Appendix")
            .text(text)
            .filler(3)
    };
    rule("final/artifact")
        .finds(Draft::paper(), Note, "no link")
        .passes(linked());
    rule("final/artifact")
        .with_appendix(appendix(
            "Clone https://github.com/aquillon/wren.git first.",
        ))
        .passes(linked());
    rule("final/artifact")
        .with_appendix(appendix("Clone https://github.com/aquillon/other first."))
        .finds(linked(), Warning, "other");
    rule("final/artifact-appendix")
        .with_appendix(appendix("It needs an A100. Run python run.py."))
        .finds(linked(), Note, "lacks: a licence");
}

#[test]
fn a_malformed_link_warns_offline() {
    rule("final/dead-link").finds(
        Draft::paper().text("See https://quoll.org/a–b now."),
        Warning,
        "malformed",
    );
}
