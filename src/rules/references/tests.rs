use crate::rules::harness::*;

const ENTRY: &str =
    "[1] A. Quillon and B. Ternhag. Fair queues for shared accelerators. In Proc. Queues, 2025.";

#[test]
fn all_authors() {
    let cut = || Draft::paper().references(&["[1] A. Quillon et al. Fair queues. 2020."]);
    rule("references/all-authors")
        .finds(cut(), Error, "Quillon")
        .passes(
            Draft::paper()
                .text("Quillon et al. agree.")
                .references(&["[1] A. Quillon. Queues for Tenants and Others. 2020."]),
        );
}

#[test]
fn unresolved() {
    rule("references/unresolved")
        .weighs(
            Error,
            &["As Figure ?? shows, it holds.", "It is known [?]."],
        )
        .weighs(None, &["Is it fair? It is (is it?)."])
        .finds(
            Draft::paper().text("See [1] and [3].").references(&[ENTRY]),
            Warning,
            "[3] is cited",
        )
        .passes(
            Draft::paper()
                .text("See [1], in the range [2, 4].")
                .references(&[ENTRY]),
        )
        .finds(
            Draft::paper().references(&[ENTRY, &ENTRY.replace("[1]", "[2]")]),
            Warning,
            "twice",
        );
}

#[test]
fn balance() {
    let listing = |entry: &str| {
        let entries: Vec<String> = (1..=6)
            .map(|number| format!("[{number}] A. Quillon. Part {number}. {entry}."))
            .collect();
        Draft::paper().references(&entries.iter().map(String::as_str).collect::<Vec<_>>())
    };
    rule("references/balance")
        .finds(listing("arXiv, 2025"), Note, "preprints")
        .finds(listing("Proc. Queues, 2015"), Note, "2015")
        .passes(listing("Proc. Queues, 2025"));
    rule("references/balance")
        .with(|audit| audit.settings.identities = vec!["Ada Quillon".into()])
        .finds(listing("Proc. Queues, 2025"), Note, "themselves");
}

#[test]
fn style() {
    let numeric = || Draft::paper().text("See [1].").references(&[ENTRY]);
    rule("references/style").finds(numeric(), Note, "by author and year");
    rule("references/style").at("neurips").passes(numeric());
}

#[test]
fn placeholder() {
    let citing = |entry| Draft::paper().references(&[entry]);
    rule("references/placeholder")
        .finds(
            citing("John Doe and Ada Quillon. Fair queues. In ICML, 2024."),
            Error,
            "Doe",
        )
        .finds(
            citing("Ada Quillon. Fair queues. arXiv:2405.XXXXX, 2024."),
            Error,
            "XXXXX",
        )
        .finds(
            citing("Ada Quillon. Fair queues. arXiv:2413.01234, 2024."),
            Warning,
            "no month 13",
        )
        .finds(
            citing("Ada Quillon. Fair queues. arXiv:2405.01234, 2022."),
            Warning,
            "dated 2022",
        )
        .passes(citing(
            "Ada Quillon. Fair queues. In ICML, 2024. Conference Name: ICML.",
        ))
        .passes(citing(
            "John Smith. Who is John Doe? arXiv:2405.01234, 2024.",
        ))
        .passes(citing("Anonymous. Fair queues. arXiv:2405.XXXXX, 2024."))
        .passes(citing(ENTRY));
}
