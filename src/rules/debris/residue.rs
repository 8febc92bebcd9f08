//! What a chat assistant or a tool left in the text that was pasted from it.

use super::Leftover;
use crate::identity::{LIKELY, Signs};
use crate::mentions::{Scene, is_quoted};
use crate::text::{Cue, Span, pattern};

const CUES: [Cue; 6] = [
    Cue::AssistantMark,
    Cue::AssistantOpening,
    Cue::OfferingMore,
    Cue::AddressingAuthor,
    Cue::HandingOver,
    Cue::FirstPersonSingular,
];

pub fn all<'a>(scene: &Scene<'a, '_>) -> Vec<Leftover<'a>> {
    let text = scene.surface.text();
    let messages = text.cues(Cue::ToolMessage).filter_map(|words| {
        let signs = Signs::of([
            (LIKELY, "a tool's message", true),
            (-LIKELY, "in a quotation", is_quoted(words)),
        ]);
        Leftover::convincing(
            words.in_context(),
            "a tool's message is printed in the paper",
            signs,
        )
    });
    messages
        .chain(
            text.sentences()
                .filter_map(|sentence| assistant(scene, sentence)),
        )
        .collect()
}

fn assistant<'a>(scene: &Scene<'a, '_>, sentence: Span<'a>) -> Option<Leftover<'a>> {
    let has_markdown = sentence.as_str().contains(['*', '#', '`'])
        && pattern!(r"\*\*\w[^*]+\*\*|(?:^| )#{2,4} (?:\d\S* )?[A-Z]|```")
            .is_match(sentence.as_str());
    let first = CUES
        .iter()
        .find_map(|&cue| sentence.find(cue))
        .or(has_markdown.then_some(sentence))?;
    // "Certainly!" is a sentence of its own.
    let said = if sentence.with_previous().has(Cue::AssistantOpening) {
        sentence.with_previous()
    } else {
        sentence
    };
    let is_handed_over = sentence.cues(Cue::HandingOver).any(|words| {
        words.start == sentence.start
            || words.as_str().starts_with(char::is_uppercase)
            || sentence.has(Cue::AssistantOpening)
    });
    let is_about_text = sentence.has_any(&[Cue::PaperTalk, Cue::AddressingAuthor])
        || sentence.has_word(&["version", "paragraph", "text"]);
    let is_studied = sentence.has_any(&[Cue::SampleData, Cue::Corpus])
        || sentence.has(Cue::We)
            && !sentence.has(Cue::FirstPersonSingular)
            && !sentence.has(Cue::AssistantMark)
            && !has_markdown;
    let signs = Signs::of([
        (
            5,
            "an assistant's own mark",
            sentence.has(Cue::AssistantMark),
        ),
        (LIKELY, "Markdown that was not typeset", has_markdown),
        (3, "a reply's opening", said.has(Cue::AssistantOpening)),
        (
            1,
            "an exclamation",
            said.has(Cue::AssistantOpening)
                && (said.as_str().contains('!') || said.has_word(&["absolutely", "apologize"])),
        ),
        (
            LIKELY,
            "it offers more help",
            sentence.has(Cue::OfferingMore),
        ),
        (
            2,
            "it speaks to the author",
            sentence.has(Cue::AddressingAuthor),
        ),
        (1, "it hands something over", is_handed_over),
        (2, "about rewording", sentence.has(Cue::Rewriting)),
        (1, "about the text itself", is_about_text),
        (1, "it says “I”", sentence.has(Cue::FirstPersonSingular)),
        (-3, "such text is its topic", is_studied),
        (-9, "in a quotation", is_quoted(first)),
        (
            -6,
            "where papers show outputs",
            scene.is_display()
                || scene.is_appendix() && !first.has(Cue::AssistantMark)
                || sentence.is_code(),
        ),
        (
            -2,
            "appendices quote much",
            scene.is_appendix() && first.word_count() > 2,
        ),
    ]);
    Leftover::convincing(said, "a chat assistant's words are left in", signs)
}
