//! Remedies, skips and doubts in words. Each names only the controls that its reader has.

use super::Report;
use crate::rules::{Input, Remedy, Removable, Skip};
use crate::text::words;
use crate::unread::Cause;
use crate::venue::{LimitDoubt, Stage};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Audience {
    /// Somebody who runs the command. A report's own strings are for them.
    Command,
    /// Somebody on the web page.
    Page,
    /// The authors to whom a chair writes. They did not run deskcheck, and cannot change how it was run.
    Authors,
}

const STAMP_OR_INJECTION: &str = "Remove it. Some venues stamp such text on reviewers' copies, so check \
                                  that this is the authors' own upload.";

impl Audience {
    /// A clause that names a control, as the command and the page call it. Authors get none.
    fn control<'a>(self, of_command: &'a str, of_page: &'a str) -> &'a str {
        match self {
            Audience::Command => of_command,
            Audience::Page => of_page,
            Audience::Authors => "",
        }
    }

    pub fn remedy(self, remedy: &Remedy) -> String {
        match remedy {
            Remedy::Plain(advice) => advice.clone(),
            Remedy::Scrub(removable) => self.scrub(*removable),
            Remedy::ReplaceName => self.replace_name().to_owned(),
            Remedy::CutText(cuts) => self.cut_text(cuts),
            Remedy::RestoreSkips => format!(
                "Remove what changes the style's skips, and win the lines {}.",
                if self == Audience::Command {
                    "with `deskcheck fit`"
                } else {
                    "by cutting text"
                }
            ),
            Remedy::SplitOffAppendix => format!(
                "Build the appendix as its own PDF{}.",
                self.control(", and give both files to deskcheck", ", and add both files")
            ),
            Remedy::AddAppendix => match self {
                Audience::Command => "Give it too: `deskcheck paper.pdf appendix.pdf`.",
                Audience::Page => "Add it to the files.",
                Audience::Authors => "Upload the appendix too.",
            }
            .to_owned(),
            Remedy::CutTextUnlessRevision(cuts) => {
                self.cut_text(cuts)
                    + self.control(
                        " A revision after the reviews may be this long: give --stage rebuttal.",
                        " A revision after the reviews may be this long: choose that stage.",
                    )
            }
            Remedy::RemoveInjection if self == Audience::Authors => "Remove it.".into(),
            Remedy::RemoveInjection => STAMP_OR_INJECTION.into(),
            Remedy::BuildForReview => format!(
                "Load the style without its final, accepted or preprint option.{}",
                self.control(
                    " For a camera-ready, give --stage camera-ready.",
                    " For a camera-ready, choose that stage."
                )
            ),
            Remedy::UseNewerTemplate(venue) => format!(
                "Use the kit of {venue}{}.",
                self.control(
                    ", or give --venue to say which year is meant",
                    ", or choose the venue to say which year is meant"
                )
            ),
        }
    }

    fn scrub(self, removable: Removable) -> String {
        let run = self.control("Run `deskcheck scrub`", "Download a clean copy");
        let or_run = self.control(", or run `deskcheck scrub`", ", or download a clean copy");
        let run_or = |place: &str, by_hand: &str| match self {
            Audience::Authors => format!("{}.", words::capitalised(by_hand)),
            _ => format!("{run}{place}, or {by_hand}."),
        };
        match removable {
            Removable::DocumentProperty => {
                format!(
                    "Clear it with \\hypersetup{{pdfauthor={{}}}} (in Word: Inspect Document){or_run}."
                )
            }
            Removable::FigureMetadata => run_or(
                "",
                "export the figure with its document properties cleared, include it by a relative \
                 path, and put \\pdfsuppressptexinfo=-1 in the preamble",
            ),
            Removable::Field => run_or("", "clear the field and build again"),
            Removable::MemberField => {
                run_or(self.control(" on the archive", ""), "clear the field")
            }
            Removable::EarlierRevision => format!(
                "An editor only appended its change, and the old content is still in the file. \
                 Build the PDF again{or_run}."
            ),
            Removable::Comment => format!("Upload the PDF as LaTeX built it{or_run}."),
            Removable::Script => format!("Remove the package or form that adds it{or_run}."),
            Removable::GitHistory => {
                run_or("", "pack the files without `.git`, as `git archive` does")
            }
            Removable::Litter if self == Audience::Authors => "Leave them out.".into(),
            Removable::Litter => format!("{run}, which leaves them out."),
        }
    }

    fn replace_name(self) -> &'static str {
        match self {
            Audience::Command => {
                "Run `deskcheck scrub ARCHIVE -o clean.zip --replace NAME=user`. It drops caches and \
                 changes text files; a binary file that it then still lists must be written again or \
                 left out."
            }
            Audience::Page => {
                "Take the name out of the files, and download a clean copy. A binary file that it \
                 then still lists must be written again or left out."
            }
            Audience::Authors => {
                "Take the name out of the files. A binary file must be written again or left out."
            }
        }
    }

    fn cut_text(self, cuts: &[String]) -> String {
        let opening = if cuts.is_empty() {
            let listing = self.control("; `deskcheck fit` lists the cheapest cuts", "");
            format!("Cut text or move detail to the appendix{listing}.")
        } else {
            cuts.join(" ") + self.control(" `deskcheck fit` lists more.", "")
        };
        let granted = self.control(
            " If you were granted more pages, give --page-limit.",
            " If you were granted more pages, set the page limit.",
        );
        format!("{opening} Leave spacing and margins alone.{granted}")
    }

    pub fn skip(self, skip: &Skip) -> String {
        match skip {
            Skip::OtherStage(stage) => format!("not for the {stage} stage"),
            Skip::NotSelected => "not selected".into(),
            Skip::OffAtVenue => "switched off at this venue".into(),
            Skip::NotAskedFor => "runs only when asked for".into(),
            Skip::NoPaper => "the file is a supplement, not a paper".into(),
            Skip::NoArchive => "no supplementary archive was given".into(),
            Skip::Lacks(input) => self.lack(*input),
            Skip::Offline(links) => format!(
                "{} to check by hand{}",
                words::count(*links, "link"),
                self.control(", or with --online", "")
            ),
            Skip::Unable(reason) => reason.clone(),
        }
    }

    fn lack(self, input: Input) -> String {
        let none = |flag: &str, on_page: &str| match self {
            Audience::Command => format!("no {flag} was given"),
            _ => format!("no {on_page}"),
        };
        match input {
            Input::Venue => format!("the venue is unknown{}", self.ask_for_venue()),
            Input::ConfirmedVenue => format!(
                "nothing in the file names the venue{}",
                self.ask_for_venue()
            ),
            Input::PageLimit => format!(
                "the page limit is unknown{}",
                self.control(
                    ": give --venue or --page-limit",
                    ": choose a venue or a page limit"
                )
            ),
            Input::Catalogue => format!(
                "whether they exist was not checked{}",
                self.control(
                    " (run `deskcheck catalogue fetch` once)",
                    " (add a list of publications)"
                )
            ),
            Input::Identities => format!(
                "no names to look for{}",
                self.control(" (--source or --identity)", " (enter them in the settings)")
            ),
            Input::EarlierBuild => none("--since", "earlier build was added"),
            Input::Title => none("--title", "title was entered"),
            Input::Abstract => none("--abstract-file", "abstract was entered"),
            Input::Authors => none("--author", "author was entered"),
            Input::ReviewedVersion => none("--submitted version", "reviewed version was added"),
            Input::Promises => none("--promises ledger", "list of promises was added"),
        }
    }

    fn ask_for_venue(self) -> &'static str {
        self.control(": give --venue", ": choose the venue")
    }

    pub fn unknown_venue(self) -> String {
        format!("venue unknown{}", self.ask_for_venue())
    }

    /// A message that rests on a page limit, with why that may not hold.
    pub fn doubted(self, message: &str, doubt: &LimitDoubt) -> String {
        let with_way_out = |doubt: String, condition: String| match self {
            Audience::Authors => doubt,
            _ => format!(
                "{doubt}; {} if {condition}",
                self.control("give --page-limit", "set the page limit")
            ),
        };
        let may_be_longer = |stage: Stage| format!("the {stage} may be longer");
        let doubt = match doubt {
            LimitDoubt::Venue(reason) => reason.clone(),
            LimitDoubt::Source(source) => {
                with_way_out(format!("the limit is {source}"), "you know it".into())
            }
            LimitDoubt::FromPublishedPapers => with_way_out(
                "that is what published papers take".into(),
                may_be_longer(Stage::CameraReady),
            ),
            LimitDoubt::FromReview(stage) => {
                with_way_out("that is the limit for review".into(), may_be_longer(*stage))
            }
        };
        format!("{message} ({doubt})")
    }

    pub fn cause(self, cause: &Cause) -> String {
        match cause {
            Cause::Fault(reason) => reason.clone(),
            Cause::Screenshot(reason) => format!(
                "it may be a screenshot, and was not read: {reason}{}",
                self.control(
                    ". If you have looked at it yourself, pass --ocr off",
                    ". If you have looked at it yourself, switch off the reading of images"
                )
            ),
            Cause::OnlyLabels => format!(
                "it has only short labels{}",
                self.control(", which --ocr on reads too", "")
            ),
        }
    }
}

impl Report {
    /// A copy whose strings are for another reader than the command's user.
    pub(crate) fn worded_for(&self, audience: Audience) -> Report {
        let mut report = self.clone();
        if report.venue.is_none() {
            report.venue_note = audience.unknown_venue();
        }
        for rule in &mut report.rules {
            if let Some(skip) = &rule.skip {
                rule.reason = Some(audience.skip(skip));
            }
        }
        for unread in &mut report.unread {
            if let Some(cause) = &unread.cause {
                unread.reason = audience.cause(cause);
            }
        }
        for finding in report.findings.iter_mut().chain(&mut report.waived) {
            if let Some(remedy) = &finding.values.remedy {
                finding.help = audience.remedy(remedy);
            }
            if let Some((message, doubt)) = &finding.values.doubted {
                finding.message = audience.doubted(message, doubt);
            }
        }
        report
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::audit::{Audit, Document};
    use crate::rules::{self, Flag};

    fn names_a_flag_or_command(text: &str) -> bool {
        text.contains("deskcheck") || crate::text::pattern!(r"--[a-z]").is_match(text)
    }

    #[test]
    fn the_manual_gives_the_commands_wording_and_only_a_remedy_names_the_command() {
        for rule in rules::all() {
            let remedy = rule.remedy_for(&Flag::new("", ""));
            assert_eq!(
                Audience::Command.remedy(&remedy),
                rule.help(),
                "{}",
                rule.id
            );
            for audience in [Audience::Page, Audience::Authors] {
                let advice = audience.remedy(&remedy);
                assert!(!names_a_flag_or_command(&advice), "{}: {advice}", rule.id);
            }
        }
    }

    #[test]
    fn other_readers_are_told_of_no_flag() {
        for stage in [Stage::Submission, Stage::CameraReady] {
            let paper = include_bytes!("../../sample_pdfs/faulty.pdf").to_vec();
            let audit = Audit::new().stage(stage);
            let report = audit.run(Document::new("p.pdf", paper), None).unwrap();
            assert!(names_a_flag_or_command(&crate::report::json(&report)));
            for audience in [Audience::Page, Audience::Authors] {
                let all = crate::report::json(&report.worded_for(audience));
                assert_eq!(all.lines().find(|line| names_a_flag_or_command(line)), None);
            }
        }
    }
}
