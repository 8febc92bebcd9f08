use crate::numbers::claim::{self, Where};
use crate::rules::{Check, Checked};
use crate::text::Cue;

pub fn check(on: &Check<'_>) -> Checked {
    let paper = on.paper;
    let introduction: Vec<_> = paper
        .main_text()
        .filter(|passage| claim::where_is(paper, passage) == Some(Where::Introduction))
        .map(|passage| passage.all())
        .collect();
    if introduction.is_empty() {
        return Err("no introduction was found".into());
    }
    let listed = introduction
        .iter()
        .filter(|text| text.as_str().starts_with(['•', '–', '(', '1', '2']))
        .find_map(|item| {
            item.part(0..item.end)
                .sentences()
                .take(3)
                .find_map(|sentence| sentence.find(Cue::FirstPerson))
                .filter(|_| item.word_count() > 5)
        });
    let named = paper
        .main_text()
        .filter(|passage| passage.all().page() <= Some(3))
        .find_map(|passage| passage.all().find(Cue::Contributions));
    super::expect(
        named.or(listed),
        "the introduction has no list of contributions",
    )
}
