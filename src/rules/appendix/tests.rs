use crate::rules::harness::*;

fn appendix(opening: &str) -> Draft {
    Draft::blank()
        .set("B", 17.0, "Appendix to Wren")
        .heading("A. Setup")
        .text(opening)
        .filler(3)
        .heading("B. More Results")
        .filler(3)
}

#[test]
fn missing() {
    rule("appendix/missing")
        .weighs(Warning, &["See App. B for proofs."])
        .weighs(None, &["See Appendix F of Quillon et al. (2020)."]);
}

#[test]
fn dangling_pointer() {
    rule("appendix/dangling-pointer")
        .with_appendix(appendix("It opens."))
        .weighs(
            Warning,
            &["See App. D.", "See Section 7.", "See Appendices A–C."],
        )
        .weighs(
            None,
            &[
                "See Appendices A and B, and Section 2.",
                "See Section 12 of [4].",
                "Take a table T of keys.",
            ],
        );
}

#[test]
fn unreferenced() {
    rule("appendix/unreferenced")
        .with_appendix(appendix("It opens."))
        .finds(Draft::paper().text("See App. A."), Warning, "More Results")
        .passes(Draft::paper().text("See Appendices A–B."));
}

#[test]
fn stale_number() {
    let table = |draft: Draft, caption, last| {
        draft.table(caption, &["System|Goodput|Latency", "Tern|10.0|820", last])
    };
    let paper = || {
        table(
            Draft::paper(),
            "Table 1: Results on an H100.",
            "Wren|23.2|484",
        )
    };
    let against = |caption, last| {
        rule("appendix/stale-number").with_appendix(table(appendix("It opens."), caption, last))
    };
    against("Table 2: All results on an H100.", "Wren|22.6|484").finds(
        paper(),
        Warning,
        "22.6 here, and 23.2 in Table 1",
    );
    against("Table 2: All results on an H100.", "Wren|23.21|484").passes(paper());
    against("Table 2: Results on an A100.", "Wren|22.6|484").passes(paper());
}

#[test]
fn standalone() {
    rule("appendix/standalone")
        .with_appendix(appendix("A prefix is state."))
        .finds(Draft::paper(), Note, "an opening map");
    rule("appendix/standalone")
        .with_appendix(appendix("Part B supports the main claim. We use an H100."))
        .passes(Draft::paper());
}

#[test]
fn outsourced() {
    rule("appendix/outsourced")
        .with_appendix(appendix("It opens.").heading("C. Ablation").filler(1))
        .weighs(Note, &["For lack of space, the ablation is in App. C."])
        .weighs(None, &["Our ablation shows that fairness matters most."]);
}

#[test]
fn pointers_are_told_from_words_that_look_like_them() {
    let others = [
        "In this section I use a queue.",
        "Fig. 1 and 0-67% of the rest agree.",
        "In Section 5.2 they prove it.",
    ];
    rule("appendix/dangling-pointer")
        .weighs(None, &others)
        .weighs(Warning, &["It follows from Section: 7."]);
}

#[test]
fn a_theorem_that_is_a_lemma_is_found() {
    let stated = Draft::paper()
        .set("B", 10.0, "Theorem 2.1. Queues are stable.")
        .skip(9.0)
        .set("B", 10.0, "Lemma 2.2. Waits are short.")
        .skip(9.0);
    let trial = rule("appendix/dangling-pointer");
    trial.finds(
        stated.clone().text("It follows from Theorem 2.2 at once."),
        Warning,
        "lemma",
    );
    trial.passes(stated.text("It follows from Lemma 2.2 and Theorem 2.1."));
}
