//! What the operator asks of a review.

use declarant::{Policy, Power, Powers};
use wasm_bindgen::prelude::*;

use crate::{Refusal, files};

#[wasm_bindgen]
extern "C" {
    /// `Review` in review.ts, which has checked each option.
    pub type Review;

    #[wasm_bindgen(method, getter, js_name = asksOnChange)]
    fn asks_on_change(this: &Review) -> bool;

    #[wasm_bindgen(method, getter)]
    fn pin(this: &Review) -> Vec<String>;

    #[wasm_bindgen(method, getter)]
    fn deny(this: &Review) -> Vec<String>;

    #[wasm_bindgen(method, getter, js_name = filePaths)]
    fn file_paths(this: &Review) -> Option<Vec<String>>;

    #[wasm_bindgen(method, getter, js_name = fileHashes)]
    fn file_hashes(this: &Review) -> Vec<String>;
}

impl Review {
    pub(crate) fn fail_on(&self) -> Policy {
        if self.asks_on_change() { Policy::Changed } else { Policy::Added }
    }

    pub(crate) fn pins_files(&self) -> bool {
        self.file_paths().is_some()
    }

    /// Pins the powers and the files that it names.
    pub(crate) fn applied_to(&self, mut powers: Powers) -> Result<Powers, Refusal> {
        if let Some(paths) = self.file_paths() {
            files::pin(&mut powers, paths, self.file_hashes())?;
        }
        let patterns = self.pin();
        if !patterns.is_empty() {
            powers.pin(&patterns);
        }
        Ok(powers)
    }

    pub(crate) fn denied<'a>(&self, powers: &'a Powers) -> Vec<&'a Power> {
        let patterns = self.deny();
        if patterns.is_empty() { Vec::new() } else { powers.denied(&patterns) }
    }
}
