use crate::identity::{account, name};
use crate::mentions::Thing;
use crate::paper::{Aside, Source, Surface};
use crate::rules::{Check, Checked, Flag, Outcome};
use crate::text::{Cue, Span, words};

pub fn check(on: &Check<'_>) -> Checked {
    let comments = on.paper.asides_from(Source::Annotation).map(comment);
    let attachments = on
        .paper
        .asides_from(Source::Attachment)
        .map(|file| attachment(on, file));
    let notes = super::flags(on, &[Thing::Note])
        .into_iter()
        .map(|flag| flag.help("Delete the note, or define its macro as empty for the submission."));
    Outcome::of(comments.chain(attachments).chain(notes))
}

fn comment(comment: &Aside) -> Flag {
    const QUOTED: usize = 80;
    let flag = |message| Flag::on(Surface::Aside(comment), comment.text.all(), message);
    if account::names_nobody(&comment.key) {
        return flag("a comment is left in the file").unsure();
    }
    let text = words::shorten(comment.text.as_str(), QUOTED);
    flag("a comment names its author").evidence(format!("{}: {text}", comment.key))
}

fn attachment(on: &Check<'_>, file: &Aside) -> Flag {
    /// The tokens after "Author:" in which the name stands.
    const NAME: usize = 6;
    let is_signed = |cue: &Span<'_>| {
        name::capitalised_runs(cue.after(NAME))
            .into_iter()
            .any(|run| run.word_count() > 1 && on.file.vocabulary.could_be_person(run))
    };
    let (surface, text) = (Surface::Aside(file), file.text.all());
    match text.cues(Cue::Byline).find(is_signed) {
        Some(byline) => {
            let message = format!("the attached file {} names its author", file.key);
            Flag::on(surface, byline.through(byline.after(NAME)), message)
        }
        None => Flag::on(surface, text, "a file is attached to the PDF")
            .evidence(&file.key)
            .unsure(),
    }
}
