//! The reference page: every power, effect, minted server and field of a format.

mod fields;
mod places;

use std::fmt::Write;

use declarant::internal::{Part, PowerDeclaration};

use crate::Declaration;
use crate::declared::Declared;
use crate::outputs::NOTICE;
use crate::prose::cell;
use crate::types::Names;
use places::Place;

pub(crate) fn generate(format: &Declaration, declared: &Declared) -> String {
    let shape = &declared.shape;
    let places = places::all(shape);
    let rows = |row: &dyn Fn(&Part, String) -> Vec<Vec<String>>| {
        places.iter().flat_map(|place| row(&shape[place.part], place.label())).collect::<Vec<_>>()
    };
    let mut page = format!("<!-- {NOTICE} -->\n\n# `{}` reference\n\nSchema: `{}`\n", format.name, format.url);

    let powers = rows(&|part, place| {
        let row = |power: &PowerDeclaration| {
            vec![format!("`{}`", power.key.source()), place.clone(), power.sentence.outline(), notes(power)]
        };
        part.meanings.powers.iter().map(row).collect()
    });
    section(&mut page, "## Powers", &["Key", "Sits on", "The owner reads", "Notes"], powers);
    let restrictions = rows(&|part, place| {
        let restrictions = part.meanings.restrictions.iter();
        restrictions
            .map(|one| {
                vec![
                    format!("`{}`", one.key.source()),
                    place.clone(),
                    one.sentence.outline(),
                    format!("`{}`", one.family),
                ]
            })
            .collect()
    });
    section(&mut page, "## Restrictions", &["Key", "Sits on", "The owner reads", "Narrows"], restrictions);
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

    let unwatched: Vec<String> = places::unwatched(shape, &places).into_iter().map(Place::label).collect();
    if !unwatched.is_empty() {
        let _ = write!(
            page,
            "\n## Fields that no power watches\n\nThey are not marked cosmetic, and a change to them is not reported.\n\n- {}\n",
            unwatched.join("\n- ")
        );
    }
    if let Ok(names) = Names::new(shape, &format.name) {
        page.push_str("\n## Fields\n");
        fields::describe(&mut page, &names, declared);
    }
    page
}

fn notes(power: &PowerDeclaration) -> String {
    let setting = |name: &str, words: &str| {
        power.written.get(name).and_then(|value| value.as_str()).map(|value| format!("{words} `{value}`"))
    };
    let listed =
        |words: &str, items: Vec<&str>| (!items.is_empty()).then(|| format!("{words} `{}`", items.join("`, `")));
    let notes = [
        setting("when", "held when"),
        power.pinned.then(|| "pinned".to_owned()),
        power.optional.then(|| "optional".to_owned()),
        setting("family", "family"),
        setting("scope", "scope"),
        listed("implies", power.implies.iter().map(|implied| implied.source()).collect()),
        listed("also watches", power.watch.iter().map(|path| path.source.as_str()).collect()),
        listed("always granted:", power.always.iter().map(String::as_str).collect()),
    ];
    notes.into_iter().flatten().collect::<Vec<_>>().join("; ")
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
