//! The other files of a schema, which the host supplies.

use declarant::Document;
use declarant::formats::SchemaFiles;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// `References` in references.ts.
    pub type References;

    #[wasm_bindgen(method, js_name = textAt)]
    fn text_at(this: &References, address: &str, root_address: &str) -> Option<String>;
}

impl References {
    pub(crate) fn files_of(&self, root: Document) -> SchemaFiles {
        let root_address = SchemaFiles::address_of(&root);
        SchemaFiles::gather(root, |address| {
            let text = self.text_at(address, &root_address).ok_or("it is not among the `references`")?;
            let document = Document::from_json(text).map_err(|report| report.to_string())?;
            Ok(document.named(address.rsplit('/').next().unwrap_or(address)))
        })
    }
}
