//! Key and sentence templates. The input is a key, a sentence and the text to fill in, one to a line.
#![no_main]

use declarant::text::visible;
use declarant::{Format, Shape};
use declarant_fuzz::{assert_printable, assert_sound};
use serde_json::json;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let [key, sentence, filling] = text.splitn(3, '\n').collect::<Vec<_>>()[..] else { return };
    let text = json!({ "type": "string" });
    let entry = json!({
        "type": "object",
        "properties": {
            "id": text,
            "on": { "type": "boolean" },
            "tags": { "type": "array", "items": text },
            "inner": { "type": "object", "properties": { "size": { "type": "number" } } },
        },
        "x-power": { "key": key, "sentence": sentence },
    });
    let schema = json!({
        "type": "object",
        "properties": { "name": text, "map": { "type": "object", "additionalProperties": entry } },
    });
    let format: Format = match Shape::from_schema(schema.to_string()) {
        Ok(shape) => Format::new(shape),
        Err(error) => return assert_eq!(visible(&error.to_string()), error.to_string()),
    };
    let full =
        json!({ "id": filling, "on": true, "tags": filling.split(' ').collect::<Vec<_>>(), "inner": { "size": 1.5 } });
    let parsed = format.parse(json!({ "name": filling, "map": { "bare": {}, filling: full } }).to_string());
    if !format.shape().doubts().is_empty() {
        return assert_printable(&parsed.expect_err("a schema that could miss a power gives no verdict"));
    }
    let parsed = parsed.unwrap();
    assert_eq!(parsed.digest(), parsed.powers().digest());
    assert_sound(&parsed.powers());
});
