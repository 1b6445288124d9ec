//! Powers as the JSON that the command line prints.

use foldhash::HashMap;
use serde_json::{Map, Value, json};

use super::{Detail, Power, Powers, RestrictionListing, Server};

impl Powers {
    /// Each power's key, sentence, pointer, flags, implied keys, details, effects and restrictions. Print it through
    /// [`visible_json`](crate::text::visible_json).
    pub fn to_json(&self) -> Value {
        let (mut printer, mut listing) = (PowerPrinter::default(), RestrictionListing::default());
        let with_place = |power| {
            let mut fields = printer.fields(power);
            let restrictions =
                listing.of(power).into_iter().map(|one| json!({ "key": one.key(), "sentence": one.sentence() }));
            fields.insert("pointer".to_owned(), power.pointer().into());
            fields.insert("pinned".to_owned(), power.pinned.into());
            fields.insert("restrictions".to_owned(), restrictions.collect());
            Value::Object(fields)
        };
        self.iter().map(with_place).collect()
    }
}

impl Server {
    /// Its id, its pointer and its details, side by side.
    pub fn to_json(&self) -> Value {
        let own =
            [("id", &self.id), ("pointer", &self.pointer)].map(|(name, text)| (name.to_owned(), text.as_str().into()));
        Value::Object(own.into_iter().chain(self.details.clone()).collect())
    }
}

impl Power {
    /// Its key, sentence, flags, implied keys, details and effects. For all the powers of a manifest,
    /// [`Powers::to_json`] is shorter.
    pub fn to_json(&self) -> Value {
        PowerPrinter::default().fields(self).into()
    }
}

/// Prints the powers of one report. A large value that many of them watch is given once.
#[derive(Default)]
pub(crate) struct PowerPrinter<'a> {
    /// The key of the power that each large detail was given with.
    given: HashMap<&'a Detail, &'a str>,
}

impl<'a> PowerPrinter<'a> {
    pub(crate) fn fields(&mut self, power: &'a Power) -> Map<String, Value> {
        let details = power.details_json_with(&mut |detail| {
            if !detail.is_large() || detail.name.is_empty() {
                return detail.value.clone();
            }
            match self.given.get(detail) {
                Some(first) => format!("(the same as for {})", crate::text::shortened(first, 80)).into(),
                None => {
                    self.given.insert(detail, power.key());
                    detail.value.clone()
                }
            }
        });
        let fields = [
            ("key", power.key().into()),
            ("sentence", power.sentence().into()),
            ("optional", power.optional.into()),
            ("asks", power.asks.into()),
            ("level", power.level.name().into()),
            ("implies", power.implies().into()),
            ("details", details),
            ("effects", power.effects().into()),
        ];
        fields.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
    }
}
