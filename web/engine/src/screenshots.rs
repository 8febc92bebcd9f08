//! Text in images. The browser's recogniser answers later, and an audit cannot wait. So one audit
//! notes the strips that it wants read, and the next is given their text.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use deskcheck::{Ocr, Reading};

const LATER: &str = "it is still being read";
const FAILED: &str = "the text recogniser could not be loaded. Are you offline?";

#[derive(Default)]
pub struct Screenshots(Mutex<State>);

#[derive(Default)]
struct State {
    by_image: HashMap<u64, Reading>,
    by_strip: HashMap<Vec<u8>, Result<String, String>>,
    wanted: Vec<Vec<u8>>,
    postpones: bool,
    has_put_off: bool,
}

impl Screenshots {
    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn begin_audit(&self, postpones: bool) {
        let mut state = self.state();
        if postpones {
            state.by_strip.clear();
        }
        state.wanted.clear();
        (state.postpones, state.has_put_off) = (postpones, false);
    }

    pub fn has_put_off(&self) -> bool {
        self.state().has_put_off
    }

    pub fn take_strip(&self) -> Option<Vec<u8>> {
        self.state().wanted.pop()
    }

    pub fn learn(&self, strip: Vec<u8>, text: Option<String>) {
        self.state()
            .by_strip
            .insert(strip, text.ok_or_else(|| FAILED.to_owned()));
    }
}

impl Ocr for Screenshots {
    fn read(&self, pgm: &[u8]) -> Result<String, String> {
        let mut state = self.state();
        if let Some(known) = state.by_strip.get(pgm) {
            return known.clone();
        }
        state.has_put_off = true;
        state.wanted.push(pgm.to_vec());
        Err(LATER.into())
    }

    fn recall(&self, image: u64) -> Option<Reading> {
        let mut state = self.state();
        let known = state.by_image.get(&image).cloned();
        if known.is_some() || !state.postpones {
            return known;
        }
        state.has_put_off = true;
        Some(Reading::Failed(LATER.into()))
    }

    fn remember(&self, image: u64, text: &Reading) {
        self.state().by_image.insert(image, text.clone());
    }
}
