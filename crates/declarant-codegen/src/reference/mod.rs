//! The reference page: every power, effect, minted server and field of a format.

mod fields;
mod places;

use std::fmt::Write;

use declarant::Severity;
use declarant::formats::Files;
use declarant::internal::{Part, PowerDeclaration, RestrictionDeclaration, Rule};
use declarant::lint::{Change, Field};

use crate::declared::DeclaredShape;
use crate::outputs::NOTICE;
use crate::prose::cell;
use crate::types::Names;
use crate::{Declaration, reach};

const CHANGES: &str = "A change `asks` the owner unless it stays within what they approved, is only `listed` among the \
    powers, is `cosmetic`, or is shown as `unwatched` and asks nothing. `*` is any item or free key.";

pub(crate) fn generate(format: &Declaration, declared: &DeclaredShape) -> String {
    let shape = &declared.shape;
    let places = places::all(shape);
    let rows = |row: &dyn Fn(&Part, String) -> Vec<Vec<String>>| {
        places.iter().flat_map(|place| row(&shape[place.part], place.label())).collect::<Vec<_>>()
    };
    let mut page = format!("<!-- {NOTICE} -->\n\n# `{}` reference\n\nSchema: `{}`\n", format.name, format.url);
    page.push_str(&files(shape.files()));

    let powers = rows(&|part, place| {
        let row = |power: &PowerDeclaration| {
            vec![format!("`{}`", power.key.source()), place.clone(), power.sentence.outline(), notes(power)]
        };
        part.meanings.powers.iter().map(row).collect()
    });
    section(&mut page, "## Powers", &["Key", "Sits on", "The owner reads", "Notes"], powers);
    let restrictions = rows(&|part, place| {
        let row = |one: &RestrictionDeclaration| {
            vec![format!("`{}`", one.key.source()), place.clone(), one.sentence.outline(), narrowed(one)]
        };
        part.meanings.restrictions.iter().map(row).collect()
    });
    section(&mut page, "## Restrictions", &["Key", "Sits on", "The owner reads", "Narrows"], restrictions);
    let paths = rows(&|part, place| Vec::from_iter(reach::of_path(shape, part).map(|meaning| vec![place, meaning])));
    section(&mut page, "## Named files", &["Sits on", "Meaning"], paths);
    let narrowing = rows(&|part, place| Vec::from_iter(reach::of_narrowing(part).map(|meaning| vec![place, meaning])));
    section(&mut page, "## Details that may narrow", &["Sits on", "Meaning"], narrowing);
    let effects = rows(&|part, place| {
        part.meanings.effects.iter().map(|effect| vec![format!("`{effect}`"), place.clone()]).collect()
    });
    section(&mut page, "## Effects", &["Effect", "Sits on"], effects);
    let servers = rows(&|part, place| {
        let mints = part.meanings.mints_server.iter();
        mints
            .map(|mint| vec![place.clone(), format!("`{}`", mint.id.as_ref().map_or("{id}", |id| id.source()))])
            .collect()
    });
    section(&mut page, "## Minted servers", &["Sits on", "Its id"], servers);
    let rules = rows(&|part, place| part.rules.iter().map(|rule| rule_row(rule, &place)).collect());
    section(&mut page, "## Rules", &["Code", "Sits on", "Demands", "The author reads"], rules);
    if !shape.code_rules().is_empty() {
        let codes = cell(&format!("`{}`", shape.code_rules().join("`, `")));
        let _ = write!(page, "\nThe host checks these in code, so the schema alone does not: {codes}.\n");
    }

    // Where no field means anything, the table would say one thing of all.
    if declared.fields.iter().any(|field| field.change > Change::Cosmetic) {
        let rows = declared.fields.iter().map(change_row).collect();
        section(&mut page, &format!("## What a change does\n\n{CHANGES}"), &["Field", "A change"], rows);
    }
    if let Ok(names) = Names::new(shape, &format.name) {
        page.push_str("\n## Fields\n");
        fields::describe(&mut page, &names, declared);
    }
    page
}

fn change_row(field: &Field) -> Vec<String> {
    vec![format!("`{}`{}", field.label(), field.cases_in_words()), field.change.name().to_owned()]
}

fn notes(power: &PowerDeclaration) -> String {
    let setting = |name: &str, words: &str| {
        power.written.get(name).and_then(|value| value.as_str()).map(|value| format!("{words} `{value}`"))
    };
    let listed =
        |words: &str, items: Vec<&str>| (!items.is_empty()).then(|| format!("{words} `{}`", items.join("`, `")));
    let notes = [
        reach::condition(&power.written).map(|when| format!("held when `{when}`")),
        power.pinned.then(|| "pinned".to_owned()),
        power.optional.then(|| "optional".to_owned()),
        setting("family", "family"),
        listed("implies", power.implies.iter().map(|implied| implied.source()).collect()),
        listed("also watches", power.watch.iter().map(|path| path.source.as_str()).collect()),
        listed("always granted:", power.always.iter().map(String::as_str).collect()),
    ];
    notes.into_iter().flatten().chain(reach::of_power(power)).collect::<Vec<_>>().join("; ")
}

fn rule_row(rule: &Rule, place: &str) -> Vec<String> {
    let settings = [
        ("each", "for each of "),
        ("when", "when "),
        ("must", "this holds: "),
        ("at", "at "),
        ("names", "the value is one of "),
        ("where", "whose entry meets "),
    ];
    let clause = |&(name, words): &(&str, &str)| Some(format!("{words}`{}`", rule.written.get(name)?.as_str()?));
    let demands: Vec<String> = settings.iter().filter_map(clause).collect();
    let severity = if rule.severity == Severity::Error { "" } else { " (a warning)" };
    vec![format!("`{}`{severity}", rule.code), place.to_owned(), demands.join(", "), rule.outline.clone()]
}

fn narrowed(restriction: &RestrictionDeclaration) -> String {
    let family = (!restriction.family.is_empty()).then(|| format!("`{}`", restriction.family));
    let when = reach::condition(&restriction.written).map(|when| format!("held when `{when}`"));
    family.into_iter().chain(when).chain(reach::of_restriction(restriction)).collect::<Vec<_>>().join("; ")
}

fn files(files: &Files) -> String {
    let mut paragraphs = String::new();
    if !files.names().is_empty() {
        let _ = write!(paragraphs, "\nFiles: {}\n", cell(&format!("`{}`", files.names().join("`, `"))));
    }
    if !files.syntaxes().is_empty() {
        let syntaxes: Vec<String> = files.syntaxes().iter().map(ToString::to_string).collect();
        let _ = write!(paragraphs, "\nWritten in: {}\n", syntaxes.join(", "));
    }
    paragraphs
}

fn section(page: &mut String, heading: &str, columns: &[&str], rows: Vec<Vec<String>>) {
    if rows.is_empty() {
        return;
    }
    let _ = write!(page, "\n{heading}\n\n| {} |\n|{}\n", columns.join(" | "), "---|".repeat(columns.len()));
    for row in rows {
        let _ = writeln!(page, "| {} |", row.iter().map(|text| cell(text)).collect::<Vec<_>>().join(" | "));
    }
}
