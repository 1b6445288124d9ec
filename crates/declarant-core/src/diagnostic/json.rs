//! Diagnostics as the JSON that the command prints.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::Diagnostic;

impl Serialize for Diagnostic {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut record = out.serialize_map(None)?;
        record.serialize_entry("code", &self.code)?;
        record.serialize_entry("severity", self.severity.as_str())?;
        record.serialize_entry("message", &self.message)?;
        record.serialize_entry("pointer", &self.pointer)?;
        record.serialize_entry("line", &self.line)?;
        record.serialize_entry("column", &self.column)?;
        record.serialize_entry("end_line", &self.end_line)?;
        record.serialize_entry("end_column", &self.end_column)?;
        record.serialize_entry("suggestion", &self.suggestion)?;
        record.serialize_entry("replacement", &self.replacement)?;
        record.end()
    }
}
