//! Powers and restrictions at one place, in a form that does not depend on how they are spelt.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::rc::Rc;

use declarant::Shape;
use declarant::internal::{
    Condition, Context, Meanings, Pairing, Path, PowerDeclaration, RestrictionDeclaration, Start, Template,
};
use declarant::text::quoted;

use crate::model::conditions::{Test, alternatives};

/// What a path needs to know of the place that it starts from.
#[derive(Clone, Copy)]
pub(crate) struct Standpoint<'a> {
    /// Whether the value has fields of its own.
    pub(crate) is_object: bool,
    /// The field that holds it.
    pub(crate) field: Option<&'a str>,
}

/// A path, as how many objects out it starts (0 for the value itself) and the fields from there.
pub(crate) type Target<'a> = (usize, &'a [String]);

impl Standpoint<'_> {
    /// `None` for `$key`, `$document` and the item of a pairing.
    pub(crate) fn resolve<'p>(self, path: &'p Path, context: Context) -> Option<Target<'p>> {
        let outward = match path.start {
            Start::Value => 0,
            Start::Object(levels) => levels + usize::from(!self.is_object || context == Context::Parent),
            Start::Key | Start::Document | Start::Paired => return None,
        };
        Some(match path.fields.split_first() {
            Some((first, rest)) if outward == 1 && Some(first.as_str()) == self.field => (0, rest),
            _ => (outward, &path.fields),
        })
    }

    /// What the list of a pairing is, however it is spelt. Constants have none.
    pub(crate) fn list_of(self, pairing: &Pairing, context: Context) -> Option<String> {
        pairing.list.as_ref().map(|list| self.name(list, context, &[]))
    }

    fn name(self, path: &Path, context: Context, each: &[Pairing]) -> String {
        if let (Start::Paired, [name, fields @ ..]) = (path.start, &path.fields[..])
            && let Some(pairing) = each.iter().find(|pairing| pairing.name == *name)
        {
            // Two pairings of constants are told apart by their names.
            return format!("item of {}{fields:?}", self.list_of(pairing, context).unwrap_or_else(|| name.clone()));
        }
        self.resolve(path, context).map_or_else(|| path.source.clone(), |target| format!("{target:?}"))
    }

    /// A template's text with what each hole means in place of its spelling.
    pub(crate) fn spell(self, template: &Template, context: Context, each: &[Pairing]) -> String {
        let (mut spelt, mut done) = (String::new(), 0);
        for (path, start) in holes(template) {
            spelt += &template.source()[done..start];
            spelt += &self.name(path, context, each);
            done = start + path.source.len();
        }
        spelt + &template.source()[done..]
    }
}

/// Each path of a template, with its position in the source. One spelt with escapes is left out.
pub(crate) fn holes(template: &Template) -> Vec<(&Path, usize)> {
    let mut done = 0;
    let located = template.paths().into_iter().filter_map(|path| {
        let start = done + template.source()[done..].find(&format!("{{{}", path.source))? + 1;
        done = start + path.source.len();
        Some((path, start))
    });
    located.collect()
}

/// A power or a restriction.
#[derive(Clone, Copy)]
pub(crate) struct Judged<'a> {
    pub(crate) key: &'a Template,
    pub(crate) context: Context,
    pub(crate) when: Option<&'a Condition>,
    pub(crate) each: &'a [Pairing],
    pub(crate) only: Option<&'a [String]>,
    /// It has one of these two.
    pub(crate) power: Option<&'a PowerDeclaration>,
    pub(crate) restriction: Option<&'a RestrictionDeclaration>,
}

/// One version of a place.
pub(crate) struct Version<'a> {
    pub(crate) standpoint: Standpoint<'a>,
    pub(crate) judged: Vec<Judged<'a>>,
    pub(crate) restrictions: Rc<RestrictionKeys<'a>>,
}

/// The key templates of all of one version's restrictions.
#[derive(Default)]
pub(crate) struct RestrictionKeys<'a> {
    all: HashSet<&'a str>,
    by_family: HashMap<&'a str, BTreeSet<&'a str>>,
}

impl<'a> RestrictionKeys<'a> {
    pub(crate) fn of(shape: &'a Shape) -> Self {
        let mut keys = Self::default();
        for restriction in shape.parts().flat_map(|(_, part)| &part.meanings.restrictions) {
            keys.all.insert(restriction.key.source());
            keys.by_family.entry(&restriction.family).or_default().insert(restriction.key.source());
        }
        keys
    }

    pub(crate) fn has(&self, key: &str) -> bool {
        self.all.contains(key)
    }

    pub(crate) fn in_family(&self, family: &str) -> &BTreeSet<&'a str> {
        static NONE: BTreeSet<&str> = BTreeSet::new();
        self.by_family.get(family).unwrap_or(&NONE)
    }
}

impl<'a> Judged<'a> {
    pub(crate) fn all(meanings: &'a Meanings) -> impl Iterator<Item = Self> {
        let powers = meanings.powers.iter().map(|power| Self {
            key: &power.key,
            context: power.context,
            when: power.when.as_ref(),
            each: &power.each,
            only: power.only.as_deref(),
            power: Some(power),
            restriction: None,
        });
        powers.chain(meanings.restrictions.iter().map(|restriction| Self {
            key: &restriction.key,
            context: restriction.context,
            when: restriction.when.as_ref(),
            each: &restriction.each,
            only: restriction.only.as_deref(),
            power: None,
            restriction: Some(restriction),
        }))
    }

    pub(crate) fn label(self) -> String {
        format!("the {} {}", self.pick("power", "restriction"), quoted(self.key.source()))
    }

    pub(crate) fn pick(self, for_power: &'static str, for_restriction: &'static str) -> &'static str {
        if self.power.is_some() { for_power } else { for_restriction }
    }
}

impl<'a> Version<'a> {
    pub(crate) fn spell(&self, template: &Template, of: Judged<'a>) -> String {
        self.standpoint.spell(template, of.context, of.each)
    }

    pub(crate) fn identity(&self, judged: Judged<'a>) -> (bool, String) {
        (judged.power.is_some(), self.spell(judged.key, judged))
    }

    /// The alternatives under which a key is held here, by any declaration of it.
    pub(crate) fn conditions(&self, identity: &(bool, String)) -> Vec<Vec<Test<'a>>> {
        let own = self.judged.iter().filter(|judged| self.identity(**judged) == *identity);
        own.flat_map(|judged| match judged.when {
            None => vec![vec![(format!("{:?}", (0, [""; 0])), None, false)]],
            Some(condition) => alternatives(condition, |path| self.standpoint.name(path, judged.context, judged.each)),
        })
        .collect()
    }
}
