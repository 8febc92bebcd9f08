use crate::rules::harness::*;

#[test]
fn author_block() {
    let under_title = |byline| Draft::blank().opening(byline, "We keep one queue for each tenant.");
    rule("anonymity/author-block")
        .finds(
            under_title("Ada Quillon, Bo Ternhag"),
            Error,
            "Ada Quillon, Bo Ternhag",
        )
        .finds(under_title("University of Quoll"), Error, "affiliation")
        .passes(under_title("Anonymous Institution"));
    rule("anonymity/author-block")
        .with(|audit| audit.track = Some("industrial".into()))
        .passes(under_title("Quoll Corporation"))
        .finds(under_title("Ada Quillon"), Error, "Ada");
}

#[test]
fn metadata() {
    let figure = |key, value| {
        Draft::paper().figure("Figure 1: Overview.", "", "./arch.pdf", &[(key, value)])
    };
    let trial = rule("anonymity/metadata");
    for (key, name) in [
        ("Author", "aquillon"),
        ("Author", "王小明"),
        ("Creator", "Ada Quillon"),
        ("Title", "Slides by Ada Quillon"),
        ("Company", "Quoll Inc"),
    ] {
        trial.finds(figure(key, name), Error, name);
    }
    for (key, value) in [
        ("Author", "Microsoft Office User"),
        ("Author", "Admin"),
        ("Creator", "Adobe Illustrator"),
        ("Title", "System Overview"),
        ("Creator", "预览"),
        (
            "Creator",
            "GIMP PostScript file plug-in V 1.17 by Tern Hagen",
        ),
    ] {
        trial.passes(figure(key, value));
    }
    trial
        .passes(Draft::paper().info("Author", "Anonymous Submission"))
        .finds(Draft::paper().info("Author", "AQ"), Warning, "AQ");
    trial.finds(figure("IPTCAuthor", "Ada Quillon"), Warning, "photographer");
    trial.finds(figure("Title", "Tern Hagen"), Warning, "may be a person");
    trial.passes(
        figure("Title", "Tern Hagen")
            .filler(3)
            .text("We sample by the Tern Hagen rule."),
    );
    let finding = &trial.findings(figure("Author", "Ada Quillon"))[0];
    assert_eq!(
        (finding.subject.as_deref(), finding.figure_file.as_deref()),
        (Some("Figure 1"), Some("arch.pdf"))
    );
}

#[test]
fn file_path() {
    let included = |path| Draft::paper().figure("Figure 1: Overview.", "", path, &[]);
    rule("anonymity/file-path")
        .weighs(
            Error,
            &[
                "Logs go to /home/aquillon/runs.",
                r"Open C:\Users\aquillon\a.csv now.",
                "See /gpfs/scratch/users/aquillon/x.",
            ],
        )
        .weighs(
            None,
            &[
                "Logs go to /home/ubuntu/runs.",
                "See https://site.org/home/news/x and ./home/a/b.",
                "Data is in /scratch/datasets/c4.",
            ],
        )
        .weighs(
            Warning,
            &[
                "Logs go to /data/aquillon/runs.",
                "See /mnt/nfs2/aquillon/x.py.",
            ],
        )
        .weighs(
            None,
            &[
                "See /data/imagenet/train and /mnt/data/results/a.",
                "Ternset is in /data/ternset/a.",
            ],
        )
        .finds(included("/Users/ada q/My Plots/a.pdf"), Error, "ada q")
        .finds(included("D:/Thesis Work/a.pdf"), Warning, "absolute")
        .passes(included("/usr/local/texlive/texmf-dist/a.pdf"))
        .passes(included("~a"))
        .passes(included("/home/convert/img.convert.org/tmp/a.pdf"));
}

#[test]
fn email() {
    rule("anonymity/email")
        .weighs(
            Error,
            &[
                "Write to {ada, bo}@cs.quoll.edu with questions.",
                "Ask ada [at] quoll [dot] org.",
            ],
        )
        .weighs(
            None,
            &[
                "The record holds jo@example.com.",
                "We report pass@1 and load logo@2x.png.",
                "Write to anon.email@domain.com.",
                "It is q@k.transpose(1, 2).",
            ],
        );
}

#[test]
fn a_link_is_no_way_to_reach_authors_who_are_only_spoken_of() {
    let advice = "New authors may profit from the notes of Tern on how to write proofs: https://tern.org/notes.pdf.";
    let findings = rule("anonymity/url").findings(Draft::paper().text(advice));
    assert!(
        findings.iter().all(|finding| finding.severity != Error),
        "{findings:?}"
    );
}

#[test]
fn url() {
    rule("anonymity/url")
        .weighs(
            Error,
            &[
                "Our code is available at https://github.com/aquillon/queues.",
                "We release all traces at bit.ly/3xYz.",
                "Wren has been open-sourced under the Apache licence \
             (https://gitlab.com/aquillon/runtime).",
                "The traces we collected may be downloaded from \
             https://drive.google.com/drive/folders/1Qx.",
                "See https://github.com/aquillon/wren for more.",
                "Our code builds on Tern and is available at https://github.com/aquillon/queues.",
                "To reproduce our results, clone git@github.com:aquillon/queues.git.",
            ],
        )
        .weighs(
            Warning,
            &[
                "Our code is at https://github.com/mlsys-submission-12/queues.",
                "The code is at https://git.io/Jx4Qz.",
            ],
        )
        .weighs(
            None,
            &[
                "Our code is at https://anonymous.4open.science/r/wren.",
                "Our implementation builds on Tern (https://github.com/tern-dev/tern).",
                "We use the open source code at https://github.com/tern-dev/tern.",
                "We obtained our data from the public corpus at https://corpus.org/12.",
                "Their code is available at https://github.com/tern-dev/tern.",
                "We evaluate our method on the Tern data set, which is publicly available \
             at https://hf.co/datasets/tern/chat.",
                "For our experiments we use the official code, available at \
             https://github.com/tern-dev/tern.",
                "Our code follows the style guide at https://tern.github.io/style.",
                "We will release our code on https://github.com after review.",
            ],
        )
        .finds(
            Draft::paper().link(
                "https://anonymous.4open.science/r/wren",
                "https://github.com/aq/q",
            ),
            Error,
            "aq/q",
        )
        .passes(
            Draft::paper()
                .references(&["[1] A. Quillon. Our code. https://github.com/aq/q, 2024."]),
        );
}

#[test]
fn acknowledgements() {
    let section = |text| Draft::paper().heading("Acknowledgements").text(text);
    rule("anonymity/acknowledgements")
        .finds(
            section("We thank Bo Ternhag for comments."),
            Error,
            "Ternhag",
        )
        .passes(section("We thank our 20 STEM raters."))
        .passes(section("Withheld for double-blind review."))
        .passes(section("We thank the anonymous reviewers."))
        .weighs(
            Error,
            &["This work was supported in part by NSF grant CNS-2041."],
        )
        .weighs(
            None,
            &[
                "We acknowledge that Tern is faster.",
                "This work is supported by Theorem 2.",
                "It answered: “I would like to thank John Smith.”",
            ],
        );
}

#[test]
fn self_reference() {
    rule("anonymity/self-reference")
        .weighs(Error, &["A system from our group [3] did not."])
        .weighs(
            Warning,
            &[
                "Our earlier work [12] did so.",
                "We showed (Quillon, 2023) that it holds.",
                "After releasing Tern [4], we saw it spread.",
            ],
        )
        .weighs(
            None,
            &[
                "Our previous section follows [12].",
                "We follow [12].",
                "We showed that Tern [4] is slow.",
            ],
        );
}

#[test]
fn hostname() {
    rule("anonymity/hostname")
        .weighs(
            Error,
            &[
                "It prints ada@gpu07:~$ first.",
                "Jobs go to kv.corp.quoll.com nightly.",
                "Traces are in s3://quoll-lab-traces/a.",
                "Log in to gpu07.cs.quoll.edu.",
            ],
        )
        .weighs(Warning, &["The server at 10.42.7.19 answers."])
        .weighs(
            None,
            &[
                "It prints user@localhost:~$ first.",
                "We use TensorRT 10.3.0.26 and threading.local.",
                "We read s3://commoncrawl/a and report recall@10.",
            ],
        );
}

#[test]
fn known_identity() {
    rule("anonymity/known-identity")
        .with(|audit| {
            audit.settings.identities = vec![
                "Zoe Van-Quillon".into(),
                "bluewren".into(),
                "Ames".into(),
                "王小明".into(),
            ]
        })
        .weighs(
            Error,
            &[
                "It is due to Zoë Van Quillon.",
                "Ask Van-Quillon, Zoë.",
                "Ask Z. Van-Quillon.",
                "It is called Blue-Wren.",
            ],
        )
        .weighs(
            None,
            &[
                "Van-Quillon et al. (2020) count frames.",
                "It is known (Van-Quillon, 2020).",
            ],
        )
        .finds(
            Draft::paper().info("Title", "王小明的论文"),
            Error,
            "王小明",
        )
        .passes(Draft::paper().references(&["[1] Zoë Van-Quillon. Queues. 2020."]));
    rule("anonymity/known-identity")
        .with(|audit| audit.settings.identities = vec!["Ke Li".into(), "He Can".into()])
        .weighs(Error, &["Ask Li Ke.", "Ask Ke LI."])
        .weighs(None, &["We like it, and he can too.", "He can."]);
    rule("anonymity/known-identity")
        .with(|audit| audit.settings.affiliations = vec!["NVIDIA".into()])
        .weighs(Warning, &["It runs at NVIDIA today."])
        .weighs(None, &["We use an NVIDIA A100 and NVIDIA GPUs."]);
}

#[test]
fn organisation() {
    rule("anonymity/organisation")
        .weighs(Error, &["We use our cluster at Quoll Labs."])
        .weighs(
            Warning,
            &[
                "Wren has been deployed at Quoll for a year.",
                "The IRB of Quoll University approved it.",
                "We had consent from the Institutional Review Board at the University of Quoll.",
                "The Institutional Review Board of Quoll University approved it.",
                "Participants were recruited from the University of Quoll.",
                "Quoll Labs Confidential",
            ],
        )
        .weighs(
            None,
            &[
                "We use our cluster at AWS with NVIDIA GPUs.",
                "It is deployed at Company X.",
                "The Institutional Review Board approved it.",
                "No Institutional Review Board (IRB) approval was needed.",
                "Raters were recruited from Amazon Mechanical Turk and a local university.",
                "NVIDIA Confidential Computing",
                "Submission 12. Confidential Review Copy.",
                "Tern is deployed at Quoll [4].",
            ],
        );
}

#[test]
fn annotation() {
    rule("anonymity/annotation")
        .finds(
            Draft::paper().comment("Ada Quillon", "Shorten."),
            Error,
            "Ada Quillon",
        )
        .weighs(Warning, &["It is fair (Bo: cite this) in all."])
        .weighs(None, &["It is fair (Left: this is the baseline) in all."])
        .passes(Draft::paper().link("A link", "https://pytorch.org"));
}

#[test]
fn own_version() {
    rule("anonymity/own-version")
        .weighs(
            Warning,
            &[
                "A preliminary version of this paper appeared at the Queues workshop.",
                "The full version of this work is at arXiv:2403.01234.",
                "We upstreamed the change as pull request #4821.",
            ],
        )
        .weighs(
            None,
            &[
                "An extended proof is in Appendix F.",
                "A recent preprint by Ternhag et al. (2024) agrees.",
                "This paper extends the analysis of Ternhag (2020).",
                "No preprint of this paper has been posted on arXiv.",
                "An earlier version of this work used a smaller cache.",
                "Our reported setting has four epochs of pretraining, 500 subjects and a small cache.",
            ],
        );
}

#[test]
fn an_exception_lowers_evidence_and_never_erases_it() {
    rule("anonymity/file-path").weighs(Error, &["Logs go to /home/neuhauser/runs."]);
    rule("anonymity/email").weighs(Error, &["Write to ada@quoll.cat.", "Ask ada@quoll.ac.za."]);
    rule("anonymity/url").weighs(
        Error,
        &[
            "Our code is at https://github.com/microsoft/queues.",
            "At https://github.com/aquillon/queues we provide the simulator.",
        ],
    );
    rule("anonymity/acknowledgements").weighs(
        Error,
        &["This research used resources of NERSC under award ABCD0012345."],
    );
}

#[test]
fn near_misses_are_no_errors() {
    rule("anonymity/url").weighs(
        None,
        &[
            "For the baseline we use the code released at https://github.com/tern-dev/tern.",
            "The encoder is from Tern (github.com/tern-dev/tern), and we keep it fixed.",
        ],
    );
    rule("anonymity/url").weighs(
        Warning,
        &["Our data is at https://zenodo.org/records/7654321 under an anonymous name."],
    );
    rule("anonymity/file-path").weighs(
        None,
        &["See /home/ubuntu/aquillon/x and app/home/views.py."],
    );
    rule("anonymity/acknowledgements").weighs(
        None,
        &[
            "We thank the developers of PyTorch.",
            "We thank ChatGPT for polishing the text.",
            "This work was funded by award XXX.",
        ],
    );
}

#[test]
fn what_no_rule_reports_is_listed_once() {
    let sentence = "The idea came up over lunch with Maria Ternhag.";
    let found = rule("anonymity/mentions").findings(Draft::paper().text(sentence).text(sentence));
    let names: Vec<_> = found
        .iter()
        .filter(|note| note.message.contains("Ternhag"))
        .collect();
    assert_eq!(names.len(), 1);
    assert!(!names[0].signs.is_empty());
    rule("anonymity/mentions").weighs(
        None,
        &["We use an NVIDIA A100, as Ternhag et al. (2020) do."],
    );
}

#[test]
fn a_form_derived_from_an_identity_only_warns() {
    let terms = [
        "University of Quoll-Harbour",
        "Ternet AI Research",
        "Ottoline Quillon",
    ];
    rule("anonymity/known-identity")
        .with(|audit| audit.settings.identities = terms.map(String::from).to_vec())
        .weighs(
            Warning,
            &[
                "It runs at UQ–Harbour.",
                "It runs at Ternet.",
                "It is fair (Ottoline: cite this).",
            ],
        );
}

#[test]
fn hidden_text_is_weighed_like_any_other() {
    let hidden = |text| {
        Draft::paper().raw(&format!(
            "q 1 g {} Q",
            Draft::show("R", 10.0, 120.0, 100.0, text)
        ))
    };
    rule("anonymity/self-reference").finds(
        hidden("Our earlier work [12] did so."),
        Warning,
        "[12]",
    );
    rule("anonymity/organisation").finds(
        hidden("We use our cluster at Quoll Labs."),
        Error,
        "Quoll",
    );
}

#[test]
fn a_warning_needs_a_thing_that_leads_to_somebody() {
    rule("anonymity/organisation").weighs(
        None,
        &[
            "We employed Gemini to label the rows.",
            "The same loss is employed by UniDepth.",
        ],
    );
    rule("anonymity/own-version").weighs(
        None,
        &["All authors have read and comply with the ICLR Code of Ethics."],
    );
    rule("anonymity/acknowledgements").weighs(
        None,
        &[
            "B. Further Discussion",
            "Funding: None.",
            "The budget is allocated by SparseD, as we show.",
        ],
    );
    rule("anonymity/hostname").weighs(None, &["The state si0...im follows."]);
}
