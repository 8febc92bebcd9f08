//! Mail addresses, logins and the names of machines.

use super::{Clue, Form};
use crate::identity::{Telltale, account, host, mailbox};
use crate::supplement::nature;
use crate::text::Cue;

fn is_name_part(c: char) -> bool {
    c.is_ascii_alphanumeric() || "._-+".contains(c)
}

fn last_word(text: &str) -> &str {
    // In JSON, a line's end is written `\n`.
    let text = text.rsplit("\\n").next().unwrap_or(text);
    text.rsplit(|c| !is_name_part(c)).next().unwrap_or_default()
}

fn first_word(text: &str) -> &str {
    text.split(|c| !is_name_part(c))
        .next()
        .unwrap_or_default()
        .trim_end_matches(['.', '-'])
}

/// `after` starts with the `@`.
pub fn at_sign(before: &str, after: &str, member: &str) -> Option<Clue> {
    let (user, host) = (last_word(before), first_word(&after[1..]));
    let (lead, rest) = (
        before[..before.len() - user.len()].to_lowercase(),
        &after[1 + host.len()..],
    );
    let is_nobody = mailbox::names_nobody(user);
    let is_login = ["ssh ", "scp ", "rsync ", "sftp://", "ssh://"]
        .iter()
        .any(|word| lead.contains(word))
        || rest.starts_with(":~")
        || rest.starts_with(":/")
        || rest.starts_with(" ~");
    if is_login && user != "git" && !rest.starts_with("://") {
        return match is_nobody {
            false => Some(Clue::new(Form::Host, user, Telltale::Login)),
            true => host::is_institutional(host)
                .then(|| Clue::new(Form::Host, host, Telltale::LoginHost)),
        };
    }
    let host = &host.to_lowercase();
    if user.len() < 2
        || !host.contains('.')
        || !host::has_public_ending(host)
        || host::is_dummy(host)
        || rest.starts_with(['(', ':'])
        || host.starts_with("self.")
    {
        return None;
    }
    let is_schedulers = lead.contains("mail-user")
        || lead.contains("#pbs -m")
        || lead.contains("#$ -m")
        || lead.contains("#bsub -u");
    if is_nobody {
        let is_mail_service = ["gmail.", "outlook.", "email.", "mail."]
            .iter()
            .any(|name| host.starts_with(name));
        return (is_schedulers && !is_mail_service)
            .then(|| Clue::new(Form::Mail, host, Telltale::SchedulerDomain));
    }
    let sign = match nature::file_name(member) {
        _ if is_schedulers => Telltale::SchedulerMailbox,
        "wandb-metadata.json" => Telltale::RunOwnerMailbox,
        file if file.starts_with("._") => Telltale::NotedMailbox,
        // A commit's author is reported by name.
        _ if nature::is_history(member) => return None,
        _ => Telltale::Mailbox,
    };
    Some(Clue::new(Form::Mail, &format!("{user}@{host}"), sign))
}

/// A bucket, or a machine in a university's or a company's own zone. Web pages are others'.
pub fn named(before: &str, after: &str) -> Option<Clue> {
    if let Some(value) = after.strip_prefix("\"host\":") {
        let name = first_word(value.trim_start_matches([' ', '"']));
        return host::is_institutional(name)
            .then(|| Clue::new(Form::Host, name, Telltale::RecordedHost));
    }
    if let Some((_, rest)) = after
        .split_once("://")
        .filter(|(scheme, _)| scheme.len() == 2)
    {
        let name = first_word(rest);
        let is_stock = account::words_of(name)
            .iter()
            .any(|word| Cue::PublicBucket.holds(word));
        return (name.len() > 3 && !is_stock)
            .then(|| Clue::new(Form::Host, name, Telltale::Bucket));
    }
    let start = last_word(before);
    let name = format!("{start}{}", first_word(after)).to_lowercase();
    let lead = &before[..before.len() - start.len()];
    let labels: Vec<&str> = name.split('.').collect();
    if lead.ends_with('@') || labels.len() < 3 || !host::is_institutional(&name) {
        return None;
    }
    let is_node = account::words_of(labels[0])
        .iter()
        .any(|word| Cue::NodeName.holds(word) && word.len() > 1);
    let is_numbered =
        labels[0].ends_with(|c: char| c.is_ascii_digit()) && !labels[0].starts_with("www");
    let is_web =
        lead.ends_with("://") && !labels.iter().any(|label| Cue::InternalDomain.holds(label));
    ((is_node || is_numbered) && !is_web).then(|| Clue::new(Form::Host, &name, Telltale::NodeName))
}

/// TensorBoard names its files `events.out.tfevents.TIME.HOST.PROCESS`.
pub fn of_event_file(member: &str) -> Option<Clue> {
    let (_, rest) = nature::file_name(member).split_once("tfevents.")?;
    let is_number =
        |label: &&str| label.bytes().all(|byte| byte.is_ascii_digit()) || *label == "v2";
    let name = rest
        .split('.')
        .filter(|label| !is_number(label))
        .collect::<Vec<_>>()
        .join(".");
    let is_personal = ["macbook", "imac"]
        .iter()
        .any(|word| name.to_lowercase().find(word).is_some_and(|at| at > 0));
    let sign = if host::is_institutional(&name) || is_personal {
        Telltale::OwnEventFileHost
    } else {
        Telltale::EventFileHost
    };
    (!host::is_plain(&name)).then(|| Clue::new(Form::Host, &name, sign))
}
