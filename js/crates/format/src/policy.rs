//! What the operator asks of a review.

use declarant::approvals::OperatorPolicy;
use declarant::{Policy, Powers};
use wasm_bindgen::prelude::*;

use crate::{Refusal, files};

#[wasm_bindgen]
extern "C" {
    /// `Review` in review.ts, which has checked each option.
    pub type Review;

    #[wasm_bindgen(method, getter, js_name = failOn)]
    fn fail_on(this: &Review) -> String;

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
    /// The options, as the engine takes them.
    pub fn policy(&self) -> OperatorPolicy {
        let mut policy = OperatorPolicy::default();
        policy.fail_on = match self.fail_on().as_str() {
            "added" => Policy::Added,
            "any" => Policy::Any,
            _ => Policy::Changed,
        };
        policy.pin = self.pin();
        policy.deny = self.deny();
        policy.pin_files = self.file_paths().is_some();
        policy
    }

    /// Pins the files that it has hashes for.
    pub(crate) fn pin_files(&self, powers: &mut Powers) -> Result<(), Refusal> {
        self.file_paths().map_or(Ok(()), |paths| files::pin(powers, paths, self.file_hashes()))
    }
}
