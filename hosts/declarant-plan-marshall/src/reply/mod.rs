//! The records that the host's own scripts print.

mod toon;

use serde_json::Value;

use super::{Error, Implementor, Param, Scalar};

/// A record with the host's keys, in the host's order.
#[derive(Clone, Debug, PartialEq)]
pub struct Reply(Vec<(String, Field)>);

#[derive(Clone, Debug, PartialEq)]
enum Field {
    Scalar(Scalar),
    Object(Vec<(String, Scalar)>),
    Table(Vec<Row>),
}

type Row = Vec<(&'static str, Cell)>;

#[derive(Clone, Debug, PartialEq)]
enum Cell {
    Scalar(Scalar),
    List(Vec<String>),
}

impl Reply {
    /// What `implementors` prints. One that the host misses also has `missed: true`.
    pub fn of_implementors(point: &str, implementors: &[Implementor]) -> Self {
        Self::new(
            "success",
            [
                ("ext_point", Field::Scalar(text(point))),
                ("count", Field::Scalar(Scalar::Integer(implementors.len().to_string()))),
                ("implementors", Field::Table(implementors.iter().map(implementor_row).collect())),
            ],
        )
    }

    /// What `parse` prints.
    pub fn of_params(path: &str, params: &[Param]) -> Self {
        let row = |param: &Param| {
            let cells = [
                ("key", text(&param.key)),
                ("default", param.default.clone()),
                ("description", text(&param.description)),
            ];
            cells.map(|(key, value)| (key, Cell::Scalar(value))).into()
        };
        Self::new(
            "success",
            [("path", Field::Scalar(text(path))), ("params", Field::Table(params.iter().map(row).collect()))],
        )
    }

    /// What `resolve` prints.
    pub fn of_defaults(step_id: &str, params: &[Param]) -> Self {
        let defaults = params.iter().map(|param| (param.key.clone(), param.default.clone())).collect();
        Self::new("success", [("step_id", Field::Scalar(text(step_id))), ("defaults", Field::Object(defaults))])
    }

    /// What any of them prints when it fails, with our `code` added.
    pub fn of_error(error: &Error) -> Self {
        Self::new(
            "error",
            [("code", Field::Scalar(text(&error.code))), ("error", Field::Scalar(text(&error.to_string())))],
        )
    }

    /// The bytes of the host's TOON writer, with a final newline.
    pub fn to_toon(&self) -> String {
        self.0.iter().map(|(key, field)| toon::field(key, field)).collect()
    }

    /// The same record in JSON.
    pub fn to_json(&self) -> Value {
        let cell = |cell: &Cell| match cell {
            Cell::Scalar(scalar) => scalar.to_json(),
            Cell::List(items) => items.clone().into(),
        };
        let field = |field: &Field| match field {
            Field::Scalar(scalar) => scalar.to_json(),
            Field::Object(members) => object(members, Scalar::to_json),
            Field::Table(rows) => rows.iter().map(|row| object(row, cell)).collect(),
        };
        object(&self.0, field)
    }

    fn new<const N: usize>(status: &str, fields: [(&str, Field); N]) -> Self {
        let all = [("status", Field::Scalar(text(status)))].into_iter().chain(fields);
        Self(all.map(|(key, field)| (key.to_owned(), field)).collect())
    }
}

fn implementor_row(one: &Implementor) -> Row {
    let mut row = vec![
        ("name", Cell::Scalar(text(&one.name))),
        ("order", Cell::Scalar(one.order.clone())),
        ("default_on", Cell::Scalar(Scalar::Bool(one.default_on))),
        ("presets", Cell::List(one.presets.clone())),
        ("canonicals", Cell::List(one.canonicals.clone())),
        ("description", Cell::Scalar(text(&one.description))),
        ("source", Cell::Scalar(text(one.source.as_str()))),
        ("path", Cell::Scalar(text(&one.path))),
    ];
    row.extend(
        one.verification_profile.as_deref().map(|profile| ("verification_profile", Cell::Scalar(text(profile)))),
    );
    row.extend(one.is_missed.then_some(("missed", Cell::Scalar(Scalar::Bool(true)))));
    row
}

fn text(text: &str) -> Scalar {
    Scalar::Text(text.to_owned())
}

fn object<T>(members: &[(impl AsRef<str>, T)], value: impl Fn(&T) -> Value) -> Value {
    Value::Object(members.iter().map(|(key, member)| (key.as_ref().to_owned(), value(member))).collect())
}
