use crate::rules::harness::*;

fn named() -> Draft {
    Draft::blank().opening(
        "Ada Quillon, Bo Ternhag",
        "We keep one queue for each tenant.",
    )
}

#[test]
fn blinding() {
    rule("debris/blinding")
        .finds(Draft::paper(), Error, "Anonymous Authors")
        .finds(
            named().references(&["[1] Anonymous. Title withheld. 2025."]),
            Error,
            "blinded reference",
        );
    rule("debris/blinding")
        .passes(named().references(&["[1] Anon. Chat logs. https://data.quoll.org/chats, 2024."]));
    let worst = |sentence| {
        rule("debris/blinding")
            .findings(named().text(sentence))
            .first()
            .map(|finding| finding.severity)
    };
    for sentence in [
        "It runs at [redacted].",
        "We withhold its name to preserve anonymity.",
        "The link is omitted for double-blind review.",
    ] {
        assert_eq!(worst(sentence), Some(Error), "{sentence}");
    }
    for sentence in [
        "Code will be released upon acceptance.",
        "We recorded it at Company X.",
    ] {
        assert_eq!(worst(sentence), Some(Warning), "{sentence}");
    }
    for sentence in [
        "We thank the anonymous reviewers.",
        "User records were anonymized.",
        "Posts by anonymous authors are removed for anonymity of the patients.",
        "Upon acceptance of a draft token, its buffer is released.",
    ] {
        assert_eq!(worst(sentence), None, "{sentence}");
    }
    rule("debris/blinding")
        .with_appendix(
            Draft::blank()
                .set("B", 17.0, "Appendix")
                .text("Anonymous Authors")
                .heading("A. Proofs")
                .filler(2),
        )
        .finds(named(), Error, "Anonymous");
    rule("debris/mentions")
        .finds(
            named().text("We thank the anonymous reviewers."),
            Note,
            "anonymous",
        )
        .passes(named());
}

#[test]
fn anonymous_url() {
    rule("debris/anonymous-url")
        .weighs(
            Error,
            &[
                "See https://anonymous.4open.science/r/wren.",
                "See [anonymous URL].",
            ],
        )
        .weighs(None, &["See https://github.com/aquillon/wren."])
        .finds(
            named().link(
                "github.com/aquillon/wren",
                "https://anonymous.4open.science/r/wren",
            ),
            Error,
            "4open",
        );
}

#[test]
fn review_marks() {
    rule("debris/review-marks")
        .finds(
            named().raw(&Draft::show(
                "R",
                8.0,
                108.0,
                60.0,
                "Under review. Do not distribute.",
            )),
            Error,
            "banner",
        )
        .passes(named());
}

#[test]
fn metadata() {
    let with = |title, author| named().info("Title", title).info("Author", author);
    let title = "Wren: Fair Queues for Model Serving";
    rule("debris/metadata")
        .passes(with(title, "Ada Quillon, Bo Ternhag"))
        .finds(with(title, "Anonymous Submission"), Error, "placeholder")
        .finds(
            with("Wren: Fair Queues for Model Training", "Ada Quillon"),
            Warning,
            "unlike",
        )
        .finds(named(), Warning, "no Title or Author");
}

#[test]
fn authors() {
    rule("debris/authors")
        .finds(
            Draft::blank().opening("", "We keep queues."),
            Error,
            "no author",
        )
        .finds(named(), Note, "affiliation");
}

#[test]
fn words_to_the_reviewers() {
    rule("debris/draft")
        .with(|audit| audit.settings.stage = crate::Stage::CameraReady)
        .weighs(
            Warning,
            &[
                "Following the suggestion of Reviewer B, we now include a second trace.",
                "New text in this revision is marked in red.",
                "We agree with the reviewer, and have rewritten the proof.",
            ],
        )
        .weighs(
            None,
            &[
                "We thank the anonymous reviewers for their suggestions.",
                "Reviewer 1 and Reviewer 2 labelled each trace.",
                "We have added a cache to the server.",
            ],
        );
}

#[test]
fn draft() {
    rule("debris/draft")
        .weighs(Error, &["TODO: add the plot.", "It is XX% faster."])
        .weighs(
            Warning,
            &[
                "Lorem ipsum dolor sit amet.",
                "It gains ¡5% on long traces.",
            ],
        )
        .weighs(
            None,
            &[
                "We sort a todo list.",
                "It does what it was asked to do: find a slot.",
                "Benchmarks like TBD [4] differ.",
            ],
        )
        .finds(
            Draft::paper().raw("1 0 0 rg").filler(1),
            Warning,
            "coloured",
        )
        .passes(
            Draft::paper().raw("1 0 0 rg").text(
                "Warning: this paper shows model outputs that some readers may find offensive.",
            ),
        )
        .passes(Draft::paper().set("M", 9.0, "# TODO: retry"))
        .finds(
            Draft::paper()
                .raw(&Draft::show("M", 9.0, 250.0, 150.0, "figs/load.pdf"))
                .raw("200 120 200 60 re S")
                .raw(&Draft::show("R", 10.0, 260.0, 100.0, "Figure 1: Load.")),
            Warning,
            "draft-mode",
        );
    rule("debris/draft")
        .with(|audit| audit.settings.stage = crate::Stage::CameraReady)
        .weighs(
            Warning,
            &["ACM ISBN 978-1-4503-XXXX-X/18/06", "DOI to be provided."],
        );
}

#[test]
fn leftovers_are_found_in_any_wording() {
    rule("debris/blinding").finds(
        named().text("The traces come from CompanyA."),
        Warning,
        "CompanyA",
    );
    rule("debris/draft")
        .with(|audit| audit.settings.stage = crate::Stage::CameraReady)
        .weighs(
            Warning,
            &[
                "It was funded by grant XXXXXXX.",
                "Code is at https://github.com/USERNAME/REPO.",
                "Certainly! Here is a revised version of your paragraph.",
                "The gain is large [add citation].",
            ],
        )
        .weighs(None, &["We use tracking by detection (TBD) throughout."]);
}

#[test]
fn proof() {
    let cut = "The scheduler keeps one queue for each of the tenants that it serves, and so the longest wait that any of them has seen in a whole week of traffic was 75";
    rule("debris/proof")
        .weighs(
            Warning,
            &[
                "The queue is short.We keep it so.",
                "It is fair,, and fast.",
                "See refsec:setup for it.",
                "It gaurantees order, guarantees progress and guarantees more.",
                "It is fast (even under load and fair.",
            ],
        )
        .weighs(
            None,
            &[
                "We call torch.nn in a loop... It ends.",
                "It lies in (0, 1] at all times.",
                "It has two parts: a) one and b) two.",
            ],
        )
        .finds(
            Draft::paper().text(cut).heading("3 Conclusion").filler(3),
            Warning,
            "was 75",
        )
        .passes(
            Draft::paper()
                .text(&format!("{cut} ms."))
                .heading("3 Conclusion")
                .filler(3),
        );
}

#[test]
fn doubled() {
    let long = "The scheduler keeps one queue for each of the tenants that it serves, and it visits them in a fixed order, so that no tenant can starve another one even when it sends far more requests.";
    // A draft's filler repeats itself, so only what is about the added text counts.
    let said = |paper: Draft, about: &str| {
        rule("debris/doubled")
            .findings(paper)
            .into_iter()
            .find(|finding| finding.evidence.contains(about))
            .map(|finding| finding.severity)
    };
    let of_sentence = |text: &str| said(Draft::paper().text(text), &text[..12]);
    for slip in [
        "We keep the the queue short at all times.",
        "It is in Figure Figure 2 below.",
        "Kim et al. Kim et al. (2020) showed it.",
    ] {
        assert_eq!(of_sentence(slip), Some(Warning), "{slip}");
    }
    for sound in [
        "We know that that queue is short at times.",
        "It needs more and more and more memory.",
        "The loop says continue end if if the queue is short, and stops.",
    ] {
        assert_eq!(of_sentence(sound), None, "{sound}");
    }
    let twice = Draft::paper().text(long).heading("3 Design").text(long);
    assert_eq!(said(twice, "starve"), Some(Error));
}

#[test]
fn former_venue() {
    rule("debris/former-venue")
        .weighs(Warning, &["As Reviewer B pointed out, a lease may expire."])
        .weighs(None, &["Each reviewer of the study rated ten answers."]);
}

#[test]
fn typesetting() {
    let table = |cell: &str| {
        Draft::paper().table(
            "Table 1: Recall.",
            &["System|Recall", "Tern|0.52", &format!("Wren|{cell}")],
        )
    };
    rule("debris/typesetting")
        .finds(table("nan"), Error, "nan")
        .passes(table("0.61"));
}
