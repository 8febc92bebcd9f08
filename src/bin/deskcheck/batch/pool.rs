//! Worker processes. A crash, a hang or a bomb costs one submission, and its worker is replaced.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Context, Result};
use deskcheck::{Genre, parallel, words};

use super::archive::Member;
use super::job::{Job, Task};
use super::store::Store;

struct Worker {
    child: Child,
    answers: Receiver<String>,
}

impl Worker {
    /// This program again, with the same arguments.
    fn start() -> Result<Worker> {
        let mut arguments: Vec<_> = std::env::args_os().skip(1).collect();
        arguments.insert(1, "--worker".into());
        let mut command = Command::new(std::env::current_exe()?);
        let mut child = command
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .context("a worker cannot be started")?;
        let (output, (sender, answers)) = (
            child.stdout.take().context("a worker has no output")?,
            mpsc::channel(),
        );
        std::thread::spawn(move || {
            let mut output = BufReader::new(output);
            let whole_lines = std::iter::from_fn(|| {
                let mut line = String::new();
                output
                    .read_line(&mut line)
                    .ok()
                    .filter(|_| line.ends_with('\n'))
                    .map(|_| line)
            });
            whole_lines
                .into_iter()
                .try_for_each(|line| sender.send(line))
        });
        Ok(Worker { child, answers })
    }

    /// The answer, or why the worker gave none.
    fn ask(
        &mut self,
        task: &Task<&Job, &Member>,
        limit: Duration,
    ) -> Result<Result<String, String>> {
        let line = serde_json::to_string(task)? + "\n";
        // A worker that has died shows as a closed channel below.
        _ = self
            .child
            .stdin
            .as_mut()
            .map(|input| input.write_all(line.as_bytes()));
        let files = match task {
            Task::Audit(job) => words::list(job.files(), "and"),
            Task::Tell(member) => member.name.clone(),
        };
        Ok(match self.answers.recv_timeout(limit) {
            Ok(row) => Ok(row),
            Err(RecvTimeoutError::Timeout) => Err(format!(
                "{files}: the audit took more than {} s (--timeout)",
                limit.as_secs()
            )),
            Err(RecvTimeoutError::Disconnected) => {
                let mut said = String::new();
                _ = self
                    .child
                    .stderr
                    .take()
                    .map(|errors| errors.take(2000).read_to_string(&mut said));
                let status = self.child.wait()?;
                Err(said.strip_prefix("error: ").map_or_else(
                    || format!("{files}: the audit crashed ({status})"),
                    |cause| cause.trim().to_owned(),
                ))
            }
        })
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        _ = (self.child.kill(), self.child.wait());
    }
}

pub struct Pool {
    pub workers: usize,
    /// For one task.
    pub limit: Duration,
}

impl Pool {
    /// Hands each task's answer, or the reason for none, to `take`. It stops early only if that
    /// fails.
    fn run<T: Send>(
        &self,
        tasks: &[Task<&Job, &Member>],
        take: impl Fn(usize, Result<String, String>) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let has_failed = AtomicBool::new(false);
        let work = |slot: &mut Option<Worker>, index: usize| {
            let mut worker = slot.take().map_or_else(Worker::start, Ok)?;
            let answer = worker.ask(&tasks[index], self.limit)?;
            *slot = answer.is_ok().then_some(worker);
            take(index, answer)
        };
        let unless_failed = |slot: &mut Option<Worker>, index| {
            let is_worthwhile = !has_failed.load(Relaxed);
            is_worthwhile
                .then(|| work(slot, index).inspect_err(|_| has_failed.store(true, Relaxed)))
        };
        let results = parallel::map(tasks.len(), self.workers, || None, unless_failed);
        results.into_iter().flatten().collect()
    }

    /// What each PDF is; `None` for one that cannot be read.
    pub fn tell(&self, members: &[&Member]) -> Result<Vec<Option<Genre>>> {
        let tasks: Vec<_> = members.iter().copied().map(Task::Tell).collect();
        self.run(&tasks, |_, answer| {
            Ok(answer
                .ok()
                .and_then(|line| serde_json::from_str(&line).ok()))
        })
    }

    /// Hands each job's row to `done` as it comes.
    pub fn audit(
        &self,
        jobs: &[&Job],
        store: &Store,
        done: impl FnMut(String) -> Result<()> + Send,
    ) -> Result<()> {
        let done = Mutex::new(done);
        let tasks: Vec<_> = jobs.iter().copied().map(Task::Audit).collect();
        let take = |index: usize, answer: Result<String, String>| {
            let row = answer.or_else(|cause| {
                // The cause may be the machine, or a Ctrl-C that reached the worker first, so the
                // next run tries again.
                let mut entry = jobs[index].failed(cause);
                entry.may_be_retried = true;
                store.save(&mut entry)?;
                anyhow::Ok(entry.record.to_json_line(None)?)
            })?;
            done.lock().map_or(Ok(()), |mut done| done(row))
        };
        self.run(&tasks, take).map(drop)
    }
}
