use crate::geometry::Place;
use crate::measure::typography::{self, FontUse};
use crate::rules::{Check, Checked, Flag, Outcome};

pub fn check(on: &Check<'_>) -> Checked {
    let mut flags: Vec<Flag> = Vec::new();
    for found in typography::uses_of(on.paper, |font| font.type3 || !font.embedded) {
        let exhibit = found.figure.and_then(|_| on.paper.exhibit_at(found.place));
        let subject = exhibit.map(|exhibit| exhibit.label());
        let fault = if found.font.type3 {
            "Type 3 font"
        } else {
            "font that is not embedded"
        };
        let message = format!(
            "{} uses a {fault}",
            subject.as_deref().unwrap_or("the text")
        );
        if flags.iter().any(|flag| flag.message == message) {
            continue;
        }
        let evidence = if found.font.name.is_empty() {
            found.word
        } else {
            &found.font.name
        };
        let rect = exhibit
            .and_then(|exhibit| exhibit.area)
            .unwrap_or(found.place.rect);
        let flag = Flag::new(evidence, message)
            .at(Place {
                rect,
                ..found.place
            })
            .help(help(&found));
        flags.push(Flag {
            subject,
            figure: found.figure,
            ..flag
        });
    }
    Outcome::of(flags)
}

fn help(found: &FontUse<'_>) -> &'static str {
    match (found.font.type3, found.figure) {
        (true, Some(_)) => {
            "In matplotlib, set rcParams[\"pdf.fonttype\"] = 42 and export the figure again."
        }
        (true, None) => {
            "Install cm-super or load lmodern; for a bitmap symbol font such as bbm, use dsfont."
        }
        (false, _) => {
            "Export with fonts embedded, or run \
`gs -o out.pdf -sDEVICE=pdfwrite -dPDFSETTINGS=/prepress in.pdf`."
        }
    }
}
