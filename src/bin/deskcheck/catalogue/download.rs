//! The dumps that `catalogue fetch` indexes. A download that breaks off goes on where it stopped, in this run or the next.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, bail};
use md5::{Digest, Md5};

use crate::{files, lookup};

const DBLP_HOST: &str = "drops.dagstuhl.de";
/// DBLP publishes a dump each month, on no fixed day.
const DAYS_SEARCHED: u32 = 70;
const DAY: Duration = Duration::from_secs(24 * 60 * 60);
/// Each request ends after this long, so that one that has stalled does. The next takes up from there.
const REQUEST_TIME: Duration = Duration::from_secs(60);
/// So many requests in a row may bring nothing.
const IDLE_REQUESTS: usize = 3;

fn agent() -> ureq::Agent {
    let config = crate::network::config()
        .user_agent(lookup::AGENT)
        .http_status_as_error(false);
    config
        .timeout_global(Some(REQUEST_TIME))
        .build()
        .new_agent()
}

/// The newest dump, and its day.
pub fn dblp(folder: &Path) -> Result<(PathBuf, String)> {
    let agent = agent();
    for age in 0..DAYS_SEARCHED {
        let moment = humantime::format_rfc3339(SystemTime::now() - DAY * age).to_string();
        let (year, day) = (&moment[.."YYYY".len()], &moment[.."YYYY-MM-DD".len()]);
        let name = format!("dblp-{day}.xml.gz");
        let address = lookup::address(
            DBLP_HOST,
            &format!("/storage/artifacts/dblp/xml/{year}/{name}"),
        );
        let Some(sum) = published_sum(&agent, &format!("{address}.md5"))? else {
            continue;
        };
        let path = folder.join(name);
        download(&agent, &address, &path)?;
        if sum_of(&path).map_err(|error| files::explained(error, &path))? != sum {
            _ = fs::remove_file(&path);
            bail!("{address}: the download does not have the published checksum. Try again");
        }
        return Ok((path, day.to_owned()));
    }
    bail!(
        "{DBLP_HOST} has no dump of the last {DAYS_SEARCHED} days. Download one by hand, and use `deskcheck catalogue build`"
    )
}

pub fn anthology(folder: &Path) -> Result<PathBuf> {
    let path = folder.join("anthology.bib.gz");
    // It changes daily under one name, so a part from an earlier run would not fit.
    _ = fs::remove_file(&path);
    download(
        &agent(),
        &lookup::address("aclanthology.org", "/anthology.bib.gz"),
        &path,
    )?;
    Ok(path)
}

/// `None` if there is no such file.
fn published_sum(agent: &ureq::Agent, address: &str) -> Result<Option<String>> {
    let mut response = agent
        .get(address)
        .call()
        .with_context(|| format!("{address}: it cannot be downloaded"))?;
    if response.status() == 404 {
        return Ok(None);
    }
    refuse_unless_file(address, &response)?;
    let text = response.body_mut().read_to_string()?;
    Ok(Some(
        text.split_whitespace()
            .next()
            .unwrap_or_default()
            .to_lowercase(),
    ))
}

fn refuse_unless_file(address: &str, response: &ureq::http::Response<ureq::Body>) -> Result<()> {
    if !response.status().is_success() {
        bail!("{address}: the service answers {}", response.status());
    }
    if response.body().mime_type() == Some("text/html") {
        bail!(
            "{address}: the service is shut to programs. Download the file in a browser, and use `deskcheck catalogue build`"
        );
    }
    Ok(())
}

fn download(agent: &ureq::Agent, address: &str, path: &Path) -> Result<()> {
    const PARTIAL: u16 = 206;
    const NOTHING_LEFT: u16 = 416;
    let bar = super::progress(address)?;
    let mut file = File::options()
        .create(true)
        .append(true)
        .open(path)
        .map_err(|error| files::explained(error, path))?;
    let (mut most, mut idle) = (file.metadata()?.len(), 0);
    loop {
        let have = file.metadata()?.len();
        let copied = match agent
            .get(address)
            .header("Range", format!("bytes={have}-"))
            .call()
        {
            Ok(response) if response.status() == NOTHING_LEFT => Ok(0),
            Ok(response) => {
                refuse_unless_file(address, &response)?;
                let start = if response.status() == PARTIAL {
                    have
                } else {
                    0
                };
                file.set_len(start)?;
                bar.set_length(start + response.body().content_length().unwrap_or_default());
                bar.set_position(start);
                io::copy(
                    &mut bar.wrap_read(response.into_body().into_reader()),
                    &mut file,
                )
            }
            Err(cause) => Err(cause.into_io()),
        };
        let Err(cause) = copied else {
            bar.finish_and_clear();
            return Ok(());
        };
        let have = file.metadata()?.len();
        (most, idle) = if have > most {
            (have, 0)
        } else {
            (most, idle + 1)
        };
        if idle == IDLE_REQUESTS {
            bail!(
                "{address}: the download has stopped ({cause}). Run the command again to go on with it"
            );
        }
    }
}

fn sum_of(path: &Path) -> io::Result<String> {
    let (mut file, mut sum, mut buffer) = (File::open(path)?, Md5::new(), vec![0; 1 << 16]);
    loop {
        match file.read(&mut buffer)? {
            0 => {
                return Ok(sum
                    .finalize()
                    .iter()
                    .map(|byte| format!("{byte:02x}"))
                    .collect());
            }
            count => sum.update(&buffer[..count]),
        }
    }
}
