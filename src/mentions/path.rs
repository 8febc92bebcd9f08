//! Paths that say whose disk they are on.

use super::{Mention, Scene, Thing, address};
use crate::identity::path::{is_cloud_drive, is_common, is_converters, user_of, without_number};
use crate::identity::{LIKELY, Signs, Telltale, account, name};
use crate::paper::Source;
use crate::pdf::Entry;
use crate::text::{Cue, Span, pattern};

pub fn all<'a>(scene: &Scene<'a, '_>) -> Vec<Mention<'a>> {
    /// A longer field is text, in bytes.
    const LONGEST_FIELD: usize = 400;
    let text = scene.surface.text();
    // A field holds one path, spaces and all; in running text a path ends at a space.
    let is_field = text.as_str().len() < LONGEST_FIELD
        && scene
            .surface
            .aside()
            .is_some_and(|aside| !aside.key.is_empty() && aside.source != Source::Attachment);
    let paths: Vec<Span<'a>> = if is_field {
        vec![text]
    } else {
        text.chunks_with([b'/', b'\\', b'~']).collect()
    };
    paths
        .into_iter()
        .filter_map(|path| weigh(scene, path))
        .collect()
}

fn weigh<'a>(scene: &Scene<'a, '_>, path: Span<'a>) -> Option<Mention<'a>> {
    let slashes = path.as_str().matches(['/', '\\']).count();
    // Alone, a tilde means "about", or is a legend's line as a recogniser reads it.
    let is_deep = slashes >= 2 || slashes == 1 && path.as_str().starts_with('~');
    let is_bucket = ["gs://", "s3://"]
        .iter()
        .any(|scheme| path.as_str().contains(scheme));
    if !is_deep || is_bucket || is_web(path) {
        return None;
    }
    let plain = path
        .as_str()
        .replace('\\', "/")
        .replace("///", "/")
        .replace("//", "/");
    // A screenshot may cut off a path's start.
    let rooted =
        from_root(&plain).or((scene.surface.source() == Source::Image).then_some(&plain))?;
    let rooted = rooted.trim_end_matches(['.', ',', ')', '"', '\'', '”', '$', '#', ':', ';']);
    let folders: Vec<&str> = rooted.split('/').collect();
    let mention = |message: String, signs| Some(scene.mention(Thing::Path, path, message, signs));

    if let Some(drive) = folders.iter().find(|folder| is_cloud_drive(folder)) {
        let signs = Telltale::CloudDrive.in_paper();
        return mention(format!("a path names the cloud drive “{drive}”"), signs);
    }
    let sentence = path.sentence();
    let is_sample = sentence
        .cues(Cue::SampleData)
        .any(|cue| !cue.overlaps(path));
    if let Some(user) = user_of(&folders) {
        let signs = Telltale::HomeFolder.in_paper().and([
            Telltale::Nobody
                .when(account::names_nobody(user) || is_common(user) || is_converters(&folders)),
            (-4, "in a sample", is_sample),
            (
                -4,
                "it may be a web site's page",
                folders.len() == 3 && folders[1].starts_with("user"),
            ),
        ]);
        return mention(format!("a path holds the user name “{user}”"), signs);
    }
    let is_name = |word: &Span<'_>| {
        word.as_str().starts_with(char::is_uppercase)
            && word.follows(&["/"])
            && word.precedes(&["_"])
    };
    // `Ada_Kim_PhD`.
    let is_full_name = |word: &Span<'_>| {
        word.has(Cue::CommonName)
            || word.after(2).tokens().next_back().is_some_and(|next| {
                name::is_written_as_person(next.span()) && next.is_capitalised()
            }) && scene.vocabulary.could_be_person(*word)
                && plain.contains("Drive/")
    };
    if let Some(name) = path
        .tokens()
        .map(|word| word.span())
        .filter(is_name)
        .find(is_full_name)
    {
        let signs = Signs::of([
            (LIKELY, "a folder named after a person", true),
            (-3, "in a sample", is_sample),
        ]);
        return mention(format!("a path holds the name “{}”", name.as_str()), signs);
    }
    let top = folders.get(1)?.to_lowercase();
    if Cue::SystemFolder.holds(&top) || rooted.contains("texmf") {
        return None;
    }
    if let Some(owner) = owner_on_shared_disk(scene, path, &folders) {
        let is_disk = Cue::SharedDisk.holds(without_number(&top));
        let signs = Signs::of([
            (2, "a folder that is no word", true),
            (2, "on a shared disk", is_disk),
            (
                2,
                "said of the authors' runs",
                sentence.has_any(&[Cue::We, Cue::Our]),
            ),
            (-4, "in a sample", is_sample),
        ]);
        return mention(
            format!("a path holds what may be the user name “{owner}”"),
            signs,
        );
    }
    let is_telling = folders[1..folders.len() - 1]
        .iter()
        .any(|folder| !is_common(folder));
    let is_absolute = !rooted.starts_with(['.', '~']);
    let holds = is_source_of_figure(scene) && is_telling && is_absolute;
    mention(
        "an absolute path shows how an author's disk is laid out".into(),
        Signs::of([(LIKELY, "a figure's absolute path", holds)]),
    )
}

fn is_web(path: Span<'_>) -> bool {
    let first = address::urls(path).next();
    let opens_with_address =
        first.is_some_and(|(url, ..)| !path.as_str()[..url.start - path.start].contains('/'));
    opens_with_address && !path.lower().contains("file:") && !path.lower().contains("hdfs:")
}

/// The path from its root, drive or climb on. A relative path has none, whatever its folders are
/// called.
fn from_root(text: &str) -> Option<&str> {
    let root = pattern!(r#"(?:^|[\s("'“”\[=:,>])((?:[A-Za-z]:|~[a-z]*|(?:\.\./)+\.\.)?/[^/\s].*)"#);
    Some(root.captures(text)?.get(1)?.as_str())
}

/// The "akim" of `/mnt/nfs/akim/runs`: the first folder that is no word of the paper.
fn owner_on_shared_disk<'p>(
    scene: &Scene<'_, '_>,
    path: Span<'_>,
    folders: &[&'p str],
) -> Option<&'p str> {
    const SHORTEST: usize = 4;
    let is_known = |word: &String| {
        let token = path
            .tokens()
            .find(|token| token.lower().starts_with(word.as_str()));
        let is_thing = token.is_some_and(|token| {
            token
                .span()
                .has_any(&[Cue::Workload, Cue::Software, Cue::Cloud])
                || scene.vocabulary.is_term(token.span())
        });
        word.len() < SHORTEST
            || is_thing
            || is_common(word)
            || Cue::SharedDisk.holds(word)
            || account::names_nobody(word)
            || scene.vocabulary.is_plain(word)
    };
    let is_disk = Cue::SharedDisk.holds(without_number(&folders[1].to_lowercase()));
    let is_in_figure = scene.surface.source() == Source::FigureMetadata;
    // On Windows, people put their own folder at the top of a second drive.
    let is_on_drive = folders[0].ends_with(':') && !is_in_figure;
    let first = if is_on_drive { 1 } else { 2 };
    let mut below = folders.get(first..folders.len() - 1)?.iter().take(2);
    let owner = below.find(|folder| !account::words_of(folder).iter().all(is_known))?;
    let is_rooted = folders[0].is_empty() || is_on_drive;
    (!account::names_nobody(owner) && is_rooted && (is_disk || !is_in_figure)).then_some(owner)
}

/// Whether the text is the path that a figure was included from.
fn is_source_of_figure(scene: &Scene<'_, '_>) -> bool {
    scene.surface.aside().is_some_and(|aside| {
        aside.key == Entry::FILE_NAME
            || aside.source == Source::FigureMetadata && aside.key.to_lowercase().ends_with("title")
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mentions::Vocabulary;
    use crate::paper::{Aside, Surface};

    #[test]
    fn in_an_image_a_tilde_opens_a_home_only_before_a_login_and_a_folder() {
        let is_leak = |line| {
            let (aside, vocabulary) = (
                Aside::new(Source::Image, "", crate::text::sample(line)),
                Vocabulary::default(),
            );
            let scene = Scene {
                surface: Surface::Aside(&aside),
                vocabulary: &vocabulary,
                is_acknowledgement: false,
            };
            all(&scene).iter().any(|path| path.signs.convince())
        };
        assert!(is_leak("cd ~aquillon/runs") && is_leak("a/home/aquillon/runs"));
        for legend in ["~baseline", "~-Idle", "~300K", "~40tok/s", "~=Wren/base"] {
            assert!(!is_leak(legend), "{legend}");
        }
    }
}
