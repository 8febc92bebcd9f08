//! `--lookup`: asks arXiv, Crossref and DBLP about references. Only titles and ids are sent.

mod arxiv;
mod client;
mod crossref;
mod dblp;

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use deskcheck::{Answer, Lookup, Publication, Question};

use crate::cache::Cache;
use client::{Client, SHUT};

pub use client::{AGENT, TOTAL_TIME, address};

const DAY: Duration = Duration::from_secs(24 * 60 * 60);
/// How long an answer is kept. That nothing was found may change sooner.
const KEEP_FOUND: Duration = DAY.saturating_mul(90);
const KEEP_ABSENT: Duration = DAY.saturating_mul(7);
/// The ids in one request.
const BATCH: usize = 40;

/// What a service knows, or why it did not say.
type Reply = Result<Vec<Publication>, String>;

pub struct Services {
    cache: Cache,
    given_up: Mutex<BTreeSet<String>>,
}

impl Services {
    pub fn new(cache: Cache) -> Services {
        Services {
            cache,
            given_up: Mutex::default(),
        }
    }

    fn key(question: &Question) -> Vec<u8> {
        format!("lookup 1 {} {question:?}", address("", ""))
            .to_lowercase()
            .into_bytes()
    }

    fn remembered(&self, question: &Question) -> Option<Answer> {
        let (records, age): (Vec<Publication>, _) = self.cache.get(&Services::key(question))?;
        let is_found = match question {
            Question::Title(title) => has_title(&records, title),
            _ => !records.is_empty(),
        };
        (age < if is_found { KEEP_FOUND } else { KEEP_ABSENT }).then_some(Answer::Known(records))
    }

    /// Questions of one kind. The lock makes the workers of a batch take turns, and the second to
    /// want an answer finds it kept.
    fn answer(&self, client: &mut Client<'_>, questions: &[Question]) -> Vec<Answer> {
        let kept = || questions.iter().map(|question| self.remembered(question));
        if let Some(all) = kept().collect() {
            return all;
        }
        let _turn = self.cache.lock("lookup");
        let kept: Vec<Option<Answer>> = kept().collect();
        let open: Vec<&Question> = questions
            .iter()
            .zip(&kept)
            .filter(|(_, kept)| kept.is_none())
            .map(|(question, _)| question)
            .collect();
        let fresh = request(client, &open);
        for (question, reply) in open.iter().zip(&fresh) {
            if let Answer::Known(records) = reply {
                self.cache.put(&Services::key(question), records);
            }
        }
        let mut fresh = fresh.into_iter();
        kept.into_iter()
            .filter_map(|kept| kept.or_else(|| fresh.next()))
            .collect()
    }
}

impl Lookup for Services {
    fn ask(&self, questions: &[Question]) -> Vec<Answer> {
        let mut client = Client::new(&self.cache);
        let go_together = |a: &Question, b: &Question| {
            matches!(
                (a, b),
                (Question::Arxiv(_), Question::Arxiv(_)) | (Question::Doi(_), Question::Doi(_))
            )
        };
        let batches = questions
            .chunk_by(go_together)
            .flat_map(|kind| kind.chunks(BATCH));
        let answers = batches
            .flat_map(|batch| self.answer(&mut client, batch))
            .collect();
        self.given_up
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .extend(client.given_up().cloned());
        answers
    }

    fn shut(&self) -> Vec<String> {
        self.given_up
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .iter()
            .cloned()
            .collect()
    }
}

fn request(client: &mut Client<'_>, questions: &[&Question]) -> Vec<Answer> {
    let texts: Vec<&str> = questions
        .iter()
        .map(|(Question::Arxiv(text) | Question::Doi(text) | Question::Title(text))| text.as_str())
        .collect();
    let replies = match questions.first() {
        Some(Question::Arxiv(_)) => arxiv::by_ids(client, &texts),
        Some(Question::Doi(_)) => crossref::by_dois(client, &texts),
        Some(Question::Title(title)) => return vec![by_title(client, title)],
        None => Vec::new(),
    };
    replies
        .into_iter()
        .map(|reply| reply.map_or_else(Answer::NotChecked, Answer::Known))
        .collect()
}

fn has_title(records: &[Publication], title: &str) -> bool {
    records.iter().any(|record| record.is_titled(title))
}

/// Asks each service until one knows the title. "None does" needs an answer from all that are open.
fn by_title(client: &mut Client<'_>, title: &str) -> Answer {
    // Only letters and digits are sent, so that no title can be taken for a query's operators.
    let words: Vec<&str> = title
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    let (mut records, mut obstacles) = (Vec::new(), Vec::new());
    for search in [dblp::search, crossref::search, arxiv::search] {
        match search(client, &words) {
            Ok(found) => records.extend(found),
            Err(reason) => obstacles.push(reason),
        }
        if has_title(&records, title) {
            return Answer::Known(records);
        }
    }
    match &obstacles[..] {
        [] => Answer::Known(records),
        // Only arXiv can speak for preprints.
        [shut] if shut.ends_with(SHUT) && !shut.starts_with("arXiv") => {
            Answer::Partly(records, shut.clone())
        }
        [.., last] => Answer::NotChecked(last.clone()),
    }
}
