//! The line of the LaTeX source behind each finding and cut.

use std::path::Path;

use super::Audited;
use crate::geometry::{Place, Rect};
use crate::paper::Paper;
use crate::report::Finding;
use crate::rules::Fit;
use crate::synctex::SyncTex;
use crate::text::pattern;

/// The LaTeX source of one PDF.
pub trait Sources {
    /// The SyncTeX data of its build.
    fn synctex(&self) -> &SyncTex;

    /// The path to show for one that TeX recorded, which may be another machine's.
    fn local_path(&self, recorded: &str) -> String;

    /// The text of the file at a local path.
    fn read(&self, path: &str) -> Option<String>;
}

impl Audited {
    /// Gives each finding in the PDF of this name its line of the source.
    pub fn trace_to_source(&mut self, name: &str, sources: &dyn Sources) {
        let Some(file) = self.files.iter().find(|file| file.paper.name == name) else {
            return;
        };
        for finding in &mut self.report.findings {
            if finding.file == name {
                let own_line = || line_of(place_of(finding)?, sources);
                finding.tex = inclusion_of(finding, &file.paper, sources).or_else(own_line);
            }
        }
    }
}

impl Fit {
    /// Gives each cut its line of the source.
    pub fn trace_to_source(&mut self, sources: &dyn Sources) {
        for cut in self.cuts.iter_mut().chain(&mut self.holes) {
            cut.tex = line_of(cut.place, sources);
        }
    }
}

/// `file.tex:line`.
fn line_of(place: Place, sources: &dyn Sources) -> Option<String> {
    let (recorded, line) = sources.synctex().source_of(place)?;
    Some(format!("{}:{line}", sources.local_path(recorded)))
}

/// The same, for the `\includegraphics` of the figure that a finding is in. What an included file
/// draws has no line of its own, and the nearest one may be far off.
fn inclusion_of(finding: &Finding, paper: &Paper, sources: &dyn Sources) -> Option<String> {
    let label = finding.subject.as_deref()?;
    let caption = paper
        .exhibits
        .iter()
        .find(|exhibit| exhibit.label() == label)?
        .place;
    if place_of(finding).is_some_and(|own| caption.rect.holds_centre_of(own.rect)) {
        return None;
    }

    let (recorded, line) = sources.synctex().source_of(caption)?;
    let path = sources.local_path(recorded);
    let line = inclusion_near(
        &sources.read(&path)?,
        line as usize,
        finding.figure_file.as_deref(),
    )?;
    Some(format!("{path}:{line}"))
}

fn place_of(finding: &Finding) -> Option<Place> {
    let (page, [left, top, right, bottom]) = finding.page.zip(finding.bbox)?;
    Some(Place {
        page,
        rect: Rect::new(left, top, right, bottom),
    })
}

/// The line, from 1, that includes a graphic in the float around a line: the one with the file's
/// name if that is known, else the first.
fn inclusion_near(source: &str, line: usize, file: Option<&str>) -> Option<usize> {
    let lines: Vec<&str> = source
        .lines()
        .map(|line| line.split('%').next().unwrap_or_default())
        .collect();
    let is_edge = |line: &str, edge: &str| {
        pattern!(r"\\(begin|end)\{(wrap|sideways)?(figure|table)")
            .captures(line)
            .is_some_and(|found| &found[1] == edge)
    };
    let start = lines[..line.min(lines.len())]
        .iter()
        .rposition(|line| is_edge(line, "begin"))?;
    let float = (start..lines.len()).take_while(|&at| !is_edge(lines[at], "end"));
    let inclusions: Vec<usize> = float
        .filter(|&at| lines[at].contains("\\includegraphics"))
        .collect();
    let stem = file.and_then(|file| Path::new(file).file_stem()?.to_str());
    let named = inclusions
        .iter()
        .find(|&&at| stem.is_some_and(|stem| lines[at].contains(stem)));
    Some(named.or(inclusions.first())? + 1)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_figure_leads_to_the_line_that_includes_it() {
        let source = "\\includegraphics{logo}\n\\begin{figure*}\n% \\includegraphics{old}\n\
            \\includegraphics{a}\n\\includegraphics{figs/load}\n\\caption{Load.}\n\\end{figure*}\n";
        let lines = [None, Some("load.pdf")].map(|file| super::inclusion_near(source, 6, file));
        assert_eq!(lines, [Some(4), Some(5)]);
    }
}
