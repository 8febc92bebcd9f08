//! Machines, buckets and shares of a cluster that are somebody's own.

use std::net::Ipv4Addr;

use super::{Betrays, Mention, Scene, Thing};
use crate::identity::{LIKELY, SURE, Signs, Telltale, account, host};
use crate::paper::Source;
use crate::paper::refer::citation;
use crate::text::{Cue, Span, pattern};

/// No host's name or prompt is shorter, in bytes.
const SHORTEST: usize = 8;

/// What was found, in words, and the signs for it.
type Found = Option<(&'static str, Signs)>;

pub fn all<'a>(scene: &Scene<'a, '_>) -> Vec<Mention<'a>> {
    let text = scene.surface.text();
    let could_be_host = |chunk: &Span<'_>| {
        let bare = chunk.as_str().trim_end_matches(['.', ',', ':', ')']);
        bare.len() >= SHORTEST && bare.contains(['@', '.', ':'])
    };
    let named = text
        .chunks_with([b'@', b'.', b':'])
        .filter(could_be_host)
        .filter_map(|chunk| {
            let (message, signs) = prompt(chunk)
                .or_else(|| bucket(chunk))
                .or_else(|| private_address(scene, chunk))
                .or_else(|| machine(scene, chunk))?;
            let is_sample = chunk
                .sentence()
                .cues(Cue::SampleData)
                .any(|cue| !cue.overlaps(chunk));
            let signs = signs.and([(-4, "in a sample", is_sample)]);
            Some(scene.mention(Thing::Machine, chunk, message, signs))
        });
    let sites = text.cues(Cue::SiteWord).filter_map(site_code).map(|code| {
        let message = "what looks like the internal name of a datacenter or cluster";
        let signs = Signs::of([(LIKELY, "shaped like a site's code", true)]);
        scene
            .mention(Thing::Machine, code, message, signs)
            .betraying(Betrays::Company)
    });
    let shares = text
        .cues(Cue::Tenancy)
        .filter_map(|word| tenancy(scene, word));
    named.chain(sites).chain(shares).collect()
}

/// `kim@gpu07:~$`, or `ssh kim@gpu07`.
fn prompt(chunk: Span<'_>) -> Found {
    chunk.as_str().contains('@').then_some(())?;
    let found = pattern!(r"([A-Za-z][\w.-]+)@([A-Za-z][\w-]{2,}(?:\.[\w-]+)*)(:[~/-]|:?\S*[$#]|)")
        .captures(chunk.as_str())?;
    let (user, host) = (&found[1], &found[2]);
    let is_prompt = !found[3].is_empty()
        || pattern!(r"^ (\S+\] ?[$#]|[~/]\S* ?[$#%]|[$#] |\S+ % |MINGW)")
            .is_match(chunk.after(8).as_str())
        || chunk.before(3).has_word(&["ssh", "scp"]);
    let is_numbered = host.contains('-')
        && host.ends_with(|c: char| c.is_ascii_digit())
        && !host.contains('.')
        && user.chars().all(|c| c.is_ascii_lowercase());
    let is_metric = chunk.has(Cue::QualityMetric) || host.to_lowercase().starts_with("top");
    if user == "git" || !is_prompt && (!is_numbered || is_metric) {
        return None;
    }
    let is_nobody = account::names_nobody(user) && host::is_plain(host);
    let signs = Telltale::Login
        .in_paper()
        .and([Telltale::Nobody.when(is_nobody)]);
    Some(("a shell prompt or login names a user and a machine", signs))
}

fn bucket(chunk: Span<'_>) -> Found {
    let (scheme, rest) = chunk.lower().split_once("://")?;
    // A paper has many web addresses, and the pattern is slow.
    let is_web = scheme.ends_with("http") || scheme.ends_with("https");
    if is_web
        && !["://", ".blob.core", ".s3"]
            .iter()
            .any(|sign| rest.contains(sign))
    {
        return None;
    }
    let shape = pattern!(
        r"\b(?:s3a?|gs|hdfs|az|abfss?|wasbs?|oss|cos|r2)://([\w.-]{3,})|//([\w-]+)\.(?:blob\.core|s3[.-])"
    );
    let found = shape.captures(chunk.lower())?;
    let words = account::words_of(found.get(1).or(found.get(2))?.as_str());
    let is_stock = |word: &String| Cue::PublicBucket.holds(word);
    let is_all_stock = words
        .iter()
        .all(|word| is_stock(word) || Cue::CommonFolder.holds(word));
    let sentence = chunk.sentence();
    let is_ours = chunk.before(8).has(Cue::Our);
    let is_others = sentence.has_any(&[Cue::PublicData, Cue::Others]) || citation::any_in(sentence);
    let signs = Signs::of([
        (SURE, "a storage bucket", true),
        (-SURE, "a stock name", is_all_stock),
        (
            -4,
            "a public bucket's word",
            !is_all_stock && words.iter().any(is_stock),
        ),
        (-SURE, "said to be public", is_others && !is_ours),
        (2, "called “our”", is_ours),
    ]);
    Some(("a storage bucket that seems to be the authors' own", signs))
}

fn private_address(scene: &Scene<'_, '_>, chunk: Span<'_>) -> Found {
    let mut parts = chunk
        .as_str()
        .split(|c: char| !c.is_ascii_digit() && c != '.');
    let address: Ipv4Addr = parts.find_map(|part| part.trim_matches('.').parse().ok())?;
    let follows_product = chunk.before(1).tokens().any(|word| {
        word.as_str().contains(char::is_uppercase)
            && !word.is(&["ip", "host", "node", "server", "address"])
    });
    let is_version =
        chunk.lower().starts_with('v') || chunk.before(2).has(Cue::Version) || follows_product;
    let is_textbook = matches!(
        address.octets(),
        [192, 168, 0 | 1, 0..=2] | [10, 0, 0, 0..=2] | [_, _, 0, 0] | [127, ..]
    ) || address.is_documentation();
    let is_field = matches!(
        scene.surface.source(),
        Source::Metadata | Source::FigureMetadata
    );
    let sentence = chunk.sentence();
    let is_our_machine = sentence.has(Cue::Our) && sentence.has(Cue::MachineWord);
    let signs = Signs::of([
        (LIKELY, "a private address", address.is_private()),
        (
            LIKELY,
            "“our” machine",
            is_our_machine && !address.is_private(),
        ),
        (-LIKELY, "a version's number", is_version || is_field),
        (-LIKELY, "a textbook's address", is_textbook),
        (
            -1,
            "a maker's default",
            sentence.has_word(&["default", "factory"]),
        ),
    ]);
    Some(("the IP address of a machine", signs))
}

/// `build7.corp.quoll.com`, `kv-store.internal`. Dotted names in code look alike, so one sign is
/// not enough.
fn machine(scene: &Scene<'_, '_>, chunk: Span<'_>) -> Found {
    let name = chunk
        .lower()
        .split(|c: char| !c.is_ascii_alphanumeric() && c != '.' && c != '-')
        .map(|part| part.trim_matches('.'))
        .find(|part| part.contains('.') && part.len() >= SHORTEST)?;
    let labels: Vec<&str> = name.split('.').collect();
    let [first, middle @ .., last] = &labels[..] else {
        return None;
    };
    let is_public = host::has_public_ending(name) && !middle.is_empty();
    let has_internal_ending = Cue::InternalDomain.holds(last);
    if !is_public && !has_internal_ending || middle.contains(&"") || chunk.as_str().contains('@') {
        return None;
    }
    let is_numbered =
        first.starts_with(char::is_alphabetic) && first.contains(|c: char| c.is_ascii_digit());
    let is_in_zone = middle
        .iter()
        .chain([first])
        .any(|label| Cue::InternalDomain.holds(label));
    let is_unambiguous = ["internal", "corp", "lan", "intranet"].contains(last);
    let is_spelt_as_host = is_numbered || name.contains('-') || chunk.as_str().contains("://");
    let is_node = account::words_of(first)
        .iter()
        .any(|word| Cue::NodeName.holds(word));
    let is_share = chunk.as_str().starts_with("\\\\");
    let sentence = chunk.sentence();
    let is_called_machine = sentence
        .cues(Cue::MachineWord)
        .any(|word| !word.overlaps(chunk));
    let is_ours = sentence.has_any(&[Cue::Our, Cue::We]) && !chunk.as_str().contains("://")
        || chunk.before(6).has(Cue::Our);
    let is_stock =
        name.ends_with(".default.svc.cluster.local") || Cue::CodeModule.holds(first) && !is_public;
    let is_well_known = is_public && !host::is_institutional(name) || host::is_dummy(name);
    let is_web_page =
        first == &"www" || scene.surface.source() == Source::Link && !has_internal_ending;
    let signs = Signs::of([
        (3, "an internal ending", has_internal_ending),
        (
            4,
            "written as a host is",
            has_internal_ending && (is_spelt_as_host || is_unambiguous || is_in_zone),
        ),
        (SURE, "in an internal zone", is_public && is_in_zone),
        (3, "named like a node", is_public && is_node),
        (3, "numbered", is_public && is_numbered),
        (1, "deep in a domain", is_public && middle.len() > 1),
        (4, "a network share", is_share),
        (2, "called a machine", is_public && is_called_machine),
        (
            2,
            "said of the authors' runs",
            is_public && is_called_machine && is_ours,
        ),
        (-12, "a stock name", is_stock || is_well_known),
        (-4, "a web page", is_web_page),
        (-3, "said to be public", sentence.has(Cue::PublicData)),
    ]);
    Some(("the name of an internal machine or service", signs))
}

/// The code in "our ash-dc3 datacenter" or "datacenter dc-prn2".
fn site_code(word: Span<'_>) -> Option<Span<'_>> {
    let shape =
        pattern!(r"^(?i:[a-z]{2,}-dc-?\d+|dc-[a-z]{2,}-?\d+|[a-z]{3}\d{1,2}-(prod|dc)\S*)[.,]?$");
    let mut near = word.in_context().chunks_with([b'-'; 3]);
    near.find(|chunk| shape.is_match(chunk.as_str()) && !chunk.has(Cue::Hardware))
}

/// The name in "the namespace quoll-research-akim" or "--account=quoll_lab".
fn tenancy<'a>(scene: &Scene<'a, '_>, word: Span<'a>) -> Option<Mention<'a>> {
    /// The most tokens of one name, with its hyphens.
    const LONGEST: usize = 14;
    let rest = word.after(LONGEST);
    let shape =
        pattern!(r#"^(?:=|:? (?:is |was )?)["“]?([a-z][a-z\d]*(?:[_.-][a-z\d]+)+|[a-z]{3,}\d*\b)"#);
    let name = rest.part(shape.captures(rest.as_str())?.get(1)?.range());
    let is_option = word.precedes(&["="]) && word.follows(&["-", "–"]);
    let is_compound = name.as_str().contains(['_', '.']) || name.as_str().matches('-').count() > 1;
    if !is_option && !name.as_str().contains(['_', '-']) {
        return None;
    }
    let is_known = |part: &String| {
        part.len() <= 3
            || account::names_nobody(part)
            || [Cue::CommonFolder, Cue::GenericHost, Cue::PublicBucket]
                .iter()
                .any(|list| list.holds(part))
            || scene.vocabulary.is_plain(part)
    };
    let parts = account::words_of(name.as_str());
    let is_personal = parts
        .iter()
        .any(|part| ["lab", "prof", "pi", "group"].contains(&part.as_str()))
        || name.has(Cue::CommonName);
    let is_stock = parts.iter().all(is_known) || name.has_any(&[Cue::Workload, Cue::Hardware]);
    let sentence = word.sentence();
    let is_loose =
        word.has_word(&["named", "called", "prefix", "profile"]) && !sentence.has(Cue::MachineWord);
    let signs = Signs::of([
        (1, "an account, queue or project", true),
        (2, "written as an identifier", is_compound || is_option),
        (2, "a person's or a lab's", is_personal),
        (
            1,
            "said of the authors' runs",
            sentence.has_any(&[Cue::We, Cue::Our]),
        ),
        (-4, "made of plain words", is_stock && !is_personal),
        (-3, "anything has a name", is_loose),
        (-4, "in a sample", sentence.has(Cue::SampleData)),
        (-3, "in a figure or table", scene.is_display() && !is_option),
    ]);
    let message = "the name of an account, queue or project on the authors' machines";
    Some(scene.mention(Thing::Machine, name, message, signs))
}
