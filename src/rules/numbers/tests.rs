use crate::rules::harness::*;
use crate::{Audit, Document, Submission, Tools};

fn summarised(summary: &str) -> Draft {
    Draft::blank().opening("Anonymous Authors", summary)
}

#[test]
fn abstract_result() {
    rule("numbers/abstract")
        .finds(
            summarised("Since 2023, Llama-3-70B is slow to serve [4]."),
            Warning,
            "no measured result",
        )
        .finds(
            summarised("Wren has 1.9× higher throughput."),
            Warning,
            "no model",
        )
        .passes(summarised("Wren has 1.9× higher throughput on ShareGPT."));
}

#[test]
fn naked_claim() {
    rule("numbers/naked-claim")
        .weighs(
            Warning,
            &[
                "Wren is 3.7× faster.",
                "Batching shaves 17% off the latency.",
            ],
        )
        .weighs(
            Note,
            &["On ShareGPT with an H100, Wren is 1.6x faster than Tern."],
        )
        .weighs(
            None,
            &[
                "On ShareGPT with an H100, Wren has 1.4× the throughput of Tern (standard \
                 deviation 2%).",
                "We train on 224×224 inputs with 8×A100 for speed.",
            ],
        );
    assert_eq!(
        rule("numbers/naked-claim")
            .findings(
                Draft::paper()
                    .text("Wren is 3.7× faster.")
                    .text("Again, it is 3.7x faster.")
            )
            .len(),
        1
    );
}

#[test]
fn unsupported() {
    let headline = || summarised("Wren is 2.3× faster.");
    rule("numbers/unsupported")
        .finds(headline().text("Wren is 3.6× faster."), Warning, "2.3×")
        .passes(headline().text("Wren is 2.32× faster."))
        .finds(
            summarised("Wren raises the throughput of busy servers by 2× on long traces.").text(
                "Parsing is 2× faster. Wren raises the throughput of busy servers by 3× on long traces.",
            ),
            Note,
            "has 3×",
        )
        .finds(
            summarised("A bounded queue cuts the stall rate of busy servers from 0.540 to 0.125.").text(
                "Caching leaves the stall rate of busy servers alone (p = 0.80), but one more of our many changes takes it from 0.520 to 0.125.",
            ),
            Warning,
            "has 0.520",
        )
        .passes(headline().table(
            "Table 1: Latency.",
            &["System|Time (ms)", "Tern|92", "Wren|40"],
        ));
}

#[test]
fn columns() {
    let column = |a: &str, b: &str| {
        Draft::paper().table(
            "Table 1: Latency.",
            &["Stage|Time", &format!("Fetch|{a}"), &format!("Decode|{b}")],
        )
    };
    rule("numbers/mixed-units")
        .finds(column("12 ± 1 ms", "2 ± 1 s"), Warning, "“Time”")
        .passes(column("12 ms", "900 ms"));
    rule("numbers/mixed-precision")
        .finds(column("19.4", "22.871"), Note, "22.871")
        .passes(column("1.94", "22.8"));
}

#[test]
fn arithmetic() {
    let speedups = |last| {
        Draft::paper().table(
            "Table 1: Latency.",
            &[
                "System|Time (ms)|Speedup",
                "Tern|300|1.0×",
                "Quail|200|1.5×",
                last,
            ],
        )
    };
    rule("numbers/arithmetic")
        .weighs(
            Warning,
            &[
                "It falls from 120 ms to 40 ms (4×).",
                "It falls by 50%, from 100 ms to 80 ms.",
                "It takes 12 ms versus 30 ms, making it 4× faster.",
            ],
        )
        .weighs(
            None,
            &[
                "It falls from 1.2 s to 400 ms (3×).",
                "It falls from 118 ms to 41 ms (2.9×).",
                "Accuracy rises from 70% to 75% (5%).",
                "At 5x, throughput rises from 38 to 46 tok/s.",
            ],
        )
        .finds(speedups("Wren|150|3.4×"), Warning, "2.0")
        .passes(speedups("Wren|150|2.0×"));
}

#[test]
fn arithmetic_in_any_order() {
    rule("numbers/arithmetic")
        .weighs(
            Warning,
            &[
                "A 6× saving, to 16 GB from 48 GB, makes it fit.",
                "Wren needs 9 ms, 70% less than the 12 ms of Tern.",
                "It solves 30 of the 80 tasks (55%).",
                "It takes 20 seconds instead of 1 minute, which is 9 times faster.",
                "Tern scores 70.5 and Wren 72.0. The gap is 4.5 points.",
                "We use 120 short and 45 long traces, 185 in total.",
                "It shrinks by a factor of six (90 MB to 30 MB).",
                "The trace is split into 60% warm-up, 30% tuning and 20% test.",
                "It reaches 44.0 dB, up 3.5 dB from 42.5 dB.",
            ],
        )
        .weighs(
            None,
            &[
                "Growing the batch from 8 to 64 gives a 3× speedup.",
                "Starting 96 workers takes 2.5× longer time than starting 24 workers.",
                "When the cache grows from 2 GB to 8 GB, misses fall by 30%.",
                "It spends 10 ms on lookup and 45 ms on decoding, 2× less than Tern.",
                "We use 120 short and 45 long traces, 165 in total.",
                "It is split into 80% training and 20% test, with 10% held out.",
                "It gains 1.9× compared with Tern (5 runs, standard deviation 0.1).",
                "The error grows 4× from Block 12 to Block 13.",
            ],
        )
        .weighs(
            Note,
            &[
                "The largest gain is from 2 to 4 rounds (+18 points).",
                "It ends in 233 seconds (about 4 minutes), a speedup of 340x.",
            ],
        )
        .finds(
            Draft::paper().text("Wren writes 50 tokens, 70% fewer than the 125 tokens of Tern."),
            Warning,
            "give 60.0%",
        );
}

fn scores(caption: &str, last: &str) -> Draft {
    let mut rows = vec![
        "Model|News|Law|Avg",
        "Tern|70.0|74.0|72.0",
        "Skua|75.2|77.0|76.1",
        "Auk|78.4|79.0|78.7",
    ];
    rows.extend(last.split(';'));
    Draft::paper().table(&format!("Table 1: Accuracy. {caption}"), &rows)
}

#[test]
fn table_arithmetic() {
    rule("numbers/table-arithmetic")
        .at("icml")
        .finds(scores("", "Wren|80.0|82.0|83.0"), Warning, "give 81.0")
        .passes(Draft::paper().table(
            "Table 1: Accuracy.",
            &[
                "Method|News|Law|Code|Chat",
                "Mean pooling|0.77|0.96|0.74|0.60",
                "Tern|0.76|0.95|0.73|0.80",
                "Skua|0.78|0.97|0.75|0.82",
            ],
        ))
        .passes(scores("", "Wren|80.0|82.1|81.0"));
}

#[test]
fn bold_not_best() {
    let beaten = "Wren|*80.0|*78.1|*79.1";
    rule("numbers/bold-not-best")
        .finds(
            scores("The best is in bold.", beaten),
            Warning,
            "“Auk” has 79.0",
        )
        .passes(scores("Our rows are bold.", beaten))
        .passes(scores(
            "The best is in bold.",
            "Wren|*80.0|*79.1|*79.6;Cases|40|110|75",
        ))
        .passes(scores("The best is in bold.", "Wren|*80.0|*79.1|*79.6"));
}

#[test]
fn contradiction() {
    let saying = |text| scores("", "Wren|80.0|82.0|81.0").text(text);
    rule("numbers/contradiction")
        .finds(
            saying("In Table 1, Wren reaches 83.4 on Law."),
            Warning,
            "has 82.0",
        )
        .passes(saying("In Table 1, Wren reaches 82.0 on Law."))
        .passes(saying("In Table 1, Wren gains 8.0 on Law."));
    let bounded = |least: &str| {
        Draft::paper()
            .text("Table 1 shows that the speedup is always over 2×.")
            .table(
                "Table 1: Speed.",
                &["Trace|Speedup", "Chat|2.4×", &format!("Code|{least}")],
            )
    };
    rule("numbers/contradiction")
        .finds(bounded("1.7×"), Warning, "“Code”")
        .passes(bounded("2.1×"));
}

#[test]
fn a_headline_is_borne_out_only_by_its_own_metric() {
    let saying = |text| {
        summarised("Wren has 3× higher throughput.")
            .text(text)
            .text("Its throughput is 2× higher.")
    };
    rule("numbers/unsupported")
        .finds(saying("It needs 3× less memory."), Warning, "3×")
        .passes(saying("It has 300% of the throughput."));
}

#[test]
fn estimate() {
    let scaling = |caption| {
        Draft::paper()
            .text("In Table 1 the last row is projected by a linear model.")
            .table(caption, &["GPUs|Throughput", "8|10", "64|80"])
    };
    rule("numbers/estimate")
        .finds(scaling("Table 1: Throughput."), Warning, "like measured")
        .passes(scaling("Table 1: Throughput; the last row is projected."))
        .weighs(
            Warning,
            &["We estimate that Wren would be 9× faster on a larger cluster."],
        )
        .weighs(None, &["Tokens are projected onto a smaller space."]);
}

#[test]
fn tail_latency() {
    let claim = || summarised("Wren gives 2× higher throughput.");
    rule("numbers/tail-latency")
        .finds(claim(), Note, "throughput")
        .passes(claim().text("The p99 latency is unchanged."));
}

#[test]
fn stale() {
    let build = |cell: &str, said: &str| {
        let paper = summarised(&format!("Wren has a recall of {said} on long traces."));
        let rows = [
            "System|Recall|Time",
            "Tern|61.4|20.5",
            &format!("Wren|{cell}|18.2"),
        ];
        Document::new("paper.pdf", paper.table("Table 1: Recall.", &rows).bytes())
    };
    let stale = |now| {
        let audited = Audit::new().check(
            Submission::new(now).earlier(build("72.9", "72.9")),
            &Tools::new(),
        );
        let findings = audited.unwrap().into_report().findings.into_iter();
        findings
            .filter(|finding| finding.rule == "numbers/stale")
            .map(|finding| finding.message)
            .collect::<String>()
    };
    let message = stale(build("68.8", "72.9"));
    assert!(
        message.contains("from 72.9 to 68.8") && message.contains("the abstract still says"),
        "{message}"
    );
    assert_eq!(
        stale(build("68.8", "68.8")) + &stale(build("72.9", "72.9")),
        ""
    );
}
