//! Which submission a file belongs to, by the names that conference systems give them.

use std::collections::HashMap;

use deskcheck::pattern;
use deskcheck::sorting::says_appendix;

use super::archive::Member;
use super::export::plain_id;

/// How many PDFs each folder holds.
#[derive(Default)]
pub struct PdfCounts(HashMap<String, usize>);

impl PdfCounts {
    pub fn of(members: &[Member]) -> PdfCounts {
        let mut counts = PdfCounts::default();
        for pdf in members.iter().filter(|member| member.has_ending(".pdf")) {
            for (at, _) in pdf.name.match_indices('/') {
                *counts.0.entry(pdf.name[..at].to_owned()).or_default() += 1;
            }
        }
        counts
    }

    /// A folder named by a number may also be a year's.
    fn could_be_one_submission(&self, folder: &str) -> bool {
        const MOST_PDFS: usize = 4;
        self.0.get(folder) <= Some(&MOST_PDFS)
    }
}

/// A file's submission id, and whether its name sets it beside the paper.
pub fn identify(name: &str, counts: &PdfCounts) -> (String, bool) {
    let path = pattern!(r"(?i)(\.tar)?\.[^./]*$").replace(name, "");
    at_cmt(&path)
        .or_else(|| at_hotcrp(&path))
        .or_else(|| at_easychair(&path))
        .unwrap_or_else(|| elsewhere(&path, counts))
}

fn at_cmt(path: &str) -> Option<(String, bool)> {
    let found =
        pattern!(r"(?i)(?:^|/)(\d+)/(submission|camera ?-?ready\w*|supplement\w*|revision)/(.*)")
            .captures(path)?;
    Some((
        plain_id(&found[1]),
        says_appendix(&found[2]) || says_appendix(&found[3]),
    ))
}

fn at_hotcrp(path: &str) -> Option<(String, bool)> {
    let found = pattern!(r"(?:^|[/-])(paper|final|appendix|supp[a-z_]*)(\d+)(-[^/]+(?:/[^/]+)?)?$")
        .captures(path)?;
    let field = found.get(3).map(|field| field.as_str());
    let is_other_field =
        field.is_some_and(|field| !["-final", "-submission", "-paper"].contains(&field));
    Some((
        plain_id(&found[2]),
        says_appendix(&found[1]) || is_other_field,
    ))
}

/// `CONF_2027_paper_7`.
fn at_easychair(path: &str) -> Option<(String, bool)> {
    let found = pattern!(
        r"(?i)(?:^|/)[a-z][^/]*_(paper|submission|supp[a-z_]*|appendix|attachment)_(\d+)$"
    )
    .captures(path)?;
    let is_paper = ["paper", "submission"].contains(&found[1].to_lowercase().as_str());
    Some((plain_id(&found[2]), !is_paper))
}

fn elsewhere(path: &str, counts: &PdfCounts) -> (String, bool) {
    let (folder, stem) = path.rsplit_once('/').unwrap_or(("", path));
    let numbered = pattern!(
        r"(?i)^(?:(?:submission|paper|sub|id|p|supp\w*?|appendix)[-_ #]*(?:id)?[-_ #]*)?(\d+)(?:$|[_ ]|[-.][^\d])"
    );
    // OpenReview puts the title in the name, and a title may have any word in it: only the name's
    // ends count.
    let suffix = pattern!(r"(?i)(^|[-_ .]+)(supp|suppl|supplement(ary|al)?([-_ ]materials?)?|appendix|appendices|appx)$").find(stem);
    let is_on_side = suffix.is_some() || folder.split('/').any(says_appendix);
    if let Some(id) = numbered.captures(stem).and_then(|found| found.get(1)) {
        return (
            plain_id(id.as_str()),
            is_on_side || says_appendix(&stem[..id.start()]),
        );
    }
    let own_folder = numbered.captures(folder.rsplit('/').next().unwrap_or_default());
    if let Some(found) = own_folder.filter(|_| counts.could_be_one_submission(folder)) {
        return (plain_id(&found[1]), says_appendix(stem));
    }
    let stem = &stem[..suffix.map_or(stem.len(), |suffix| suffix.start())];
    let own = pattern!(r"(?i)(^|[-_ .]+)(main|paper)$").replace(stem, "");
    let is_telling = |part: &&str| !says_appendix(part) && !["papers", "main"].contains(part);
    let parts = folder.split('/').filter(is_telling).chain([own.as_ref()]);
    let id = parts
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join("/");
    (if id.is_empty() { "paper".into() } else { id }, is_on_side)
}

/// The folder of a paper, if it is named for the submission.
pub fn own_folder<'a>(paper: &'a str, id: &str) -> Option<&'a str> {
    let (folder, _) = paper.rsplit_once('/')?;
    let as_file = format!("{folder}.pdf");
    (folder == id || identify(&as_file, &PdfCounts::default()).0 == id).then_some(folder)
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_systems_names_give_the_id_and_the_role() {
        let names = [
            ("conf26-paper12.pdf", "12", false),
            ("conf26-final12.PDF", "12", false),
            ("conf26-paper12-appendix.pdf", "12", true),
            ("conf26-appendix12.pdf", "12", true),
            ("conf26-paper12-supplement/2024 notes.pdf", "12", true),
            ("all/7/Submission/2026_draft.pdf", "7", false),
            ("7/Supplementary/extra.pdf", "7", true),
            ("31_An_Appendix_Free_Proof.pdf", "31", false),
            (
                "31_An_Appendix_Free_Proof_Supplementary Material.pdf",
                "31",
                true,
            ),
            ("submission0031.pdf", "31", false),
            ("supp_31.pdf", "31", true),
            ("CONF_2027_paper_31.pdf", "31", false),
            ("31-supp.tar.gz", "31", true),
            ("44/main.pdf", "44", false),
            ("wren/paper.pdf", "wren", false),
            ("wren/appendix.pdf", "wren", true),
            ("wren-supp.pdf", "wren", true),
        ];
        for (name, id, is_appendix) in names {
            assert_eq!(
                super::identify(name, &Default::default()),
                (id.to_owned(), is_appendix),
                "{name}"
            );
        }
    }
}
