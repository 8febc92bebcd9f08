//! Accounts that code logs to, pushes to or is billed to.

use super::{Clue, Form, history};
use crate::identity::{Telltale, account};
use crate::supplement::sieve::Keyword;
use crate::supplement::{Nature, nature};
use crate::text::{Cue, pattern};

/// `after` starts with the keyword.
pub fn read(keyword: Keyword, before: &str, after: &str, member: &str) -> Option<Clue> {
    const SHORTEST: usize = 3;
    let (form, sign, shape) = meaning(keyword, &before.to_lowercase(), after, member)?;
    let found = shape.captures(after)?;
    let name = found.iter().skip(1).flatten().next()?.as_str();
    let is_stock = |word: &String| {
        account::names_nobody(word)
            || [Cue::DummyPart, Cue::ThrowawayAccount, Cue::AccountKind]
                .iter()
                .any(|list| list.holds(word))
    };
    let is_nobody = account::is_masked(name)
        || account::is_well_known(name)
        || account::words_of(name).iter().all(is_stock);
    (!is_nobody && name.len() >= SHORTEST).then(|| Clue::new(form, name, sign))
}

/// What the keyword stands for where it is, and the shape whose first group is then the name.
fn meaning(
    keyword: Keyword,
    lead: &str,
    after: &str,
    member: &str,
) -> Option<(Form, Telltale, &'static regex_lite::Regex)> {
    let of_account = |sign, shape| (Form::Account, sign, shape);
    Some(match keyword {
        Keyword::Entity if is_loggers_setting(lead, member) => of_account(
            Telltale::RunAccount,
            pattern!(
                r#"(?i)^entity(?:["'\]]* ?[=:] ?\\?["']|["'], .*default ?= ?["'])([\w.-]+)\\?["']|^(?-i:ENTITY)=([\w-]+)$|^entity: ([a-z][\w-]+)$"#
            ),
        ),
        Keyword::Push => of_account(
            Telltale::WrittenAccount,
            pattern!(r#"(?i)^[a-z_ ]+["']? ?[(=: ] ?f?["']?([A-Za-z][\w-]+)/[\w{]"#),
        ),
        Keyword::Repository => {
            let is_written_to = ["upload", "create_repo", "push"]
                .iter()
                .any(|word| lead.contains(word))
                || after.starts_with("REPO_ID");
            let sign = if is_written_to {
                Telltale::WrittenAccount
            } else {
                Telltale::HubAccount
            };
            of_account(sign, pattern!(r#"(?i)^repo_id ?= ?f?["']([\w-]+)/"#))
        }
        Keyword::Scheduler => of_account(
            Telltale::SchedulerAccount,
            pattern!(r"^#(?:SBATCH|PBS) +(?:--account[= ]|-A ?)([A-Za-z][\w-]+)"),
        ),
        Keyword::Workspace => of_account(
            Telltale::RunWorkspace,
            pattern!(r#"^workspace=["']([\w-]+)["']"#),
        ),
        Keyword::Logger if lead.ends_with("://") && after.starts_with("wandb.ai/") => of_account(
            Telltale::RunAccount,
            pattern!(r"^wandb\.ai/([\w-]+)/[\w%.-]+/(?:runs|sweeps)/"),
        ),
        Keyword::Logger if lead.ends_with("://") => (
            Form::Host,
            Telltale::OwnRunLogger,
            pattern!(r"^wandb\.([a-z\d-]{4,}\.[a-z.]+)"),
        ),
        Keyword::LoggedIn if lead.contains("wandb") => of_account(
            Telltale::RunAccount,
            pattern!(r"^logged in as: (?:\S*?\[\d+m)?([\w-]+)"),
        ),
        Keyword::UserName if member.ends_with("wandb-metadata.json") => (
            Form::Home,
            Telltale::RunUser,
            pattern!(r#"^"username": ?"([^"]+)""#),
        ),
        Keyword::Remote if nature::is_history(member) || history::could_be_config(member) => {
            let sign = if after.contains("git@") {
                Telltale::WritableRemote
            } else {
                Telltale::Remote
            };
            (
                Form::History,
                sign,
                pattern!(r"^url = (?:\w+://)?(?:[^@/]+@)?[\w.-]+[:/]([\w.-]+)/"),
            )
        }
        _ => return None,
    })
}

/// "Entity" is also a word of data sets and of code about them.
fn is_loggers_setting(lead: &str, member: &str) -> bool {
    let opens_line = lead.trim().is_empty() && Nature::of(member, false) != Nature::Data;
    opens_line || lead.ends_with("wandb_") || lead.ends_with("wandb-") || lead.contains("wandb.")
}
