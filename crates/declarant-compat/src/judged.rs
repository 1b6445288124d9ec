//! Powers and restrictions at one place, in a form that does not depend on how they are spelt.

use std::collections::HashSet;

use declarant::Shape;
use declarant::internal::{
    Condition, Context, Meanings, Pairing, Path, PowerDeclaration, RestrictionDeclaration, Start, Template,
};
use declarant::text::quoted;

use crate::conditions::{Test, alternatives, implies};
use crate::{Change, settings};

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
    pub(crate) shape: &'a Shape,
    pub(crate) standpoint: Standpoint<'a>,
    pub(crate) judged: Vec<Judged<'a>>,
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

    fn identity(&self, judged: Judged<'a>) -> (bool, String) {
        (judged.power.is_some(), self.spell(judged.key, judged))
    }

    /// The alternatives under which a key is held here, by any declaration of it.
    fn conditions(&self, identity: &(bool, String)) -> Vec<Vec<Test<'a>>> {
        let own = self.judged.iter().filter(|judged| self.identity(**judged) == *identity);
        own.flat_map(|judged| match judged.when {
            None => vec![vec![(format!("{:?}", (0, [""; 0])), None, false)]],
            Some(condition) => alternatives(condition, |path| self.standpoint.name(path, judged.context, judged.each)),
        })
        .collect()
    }
}

/// Also gives the keys whose loss was reported, so that their fields are not reported again.
/// Where the old version is a branch that is gone, `moved` has the keys that another may now hold.
pub(crate) fn compare<'a>(
    old: &Version<'a>,
    new: &Version<'a>,
    moved: Option<&HashSet<&str>>,
    pointer: &str,
) -> (Vec<Change>, Vec<&'a str>) {
    let (mut changes, mut lost) = (Vec::new(), Vec::new());
    let twin = |of: (bool, String), among: &Version<'a>| {
        among.judged.iter().copied().find(|other| among.identity(*other) == of)
    };
    let mut gained: Vec<Judged<'a>> =
        new.judged.iter().copied().filter(|one| twin(new.identity(*one), old).is_none()).collect();
    for (position, &before) in old.judged.iter().enumerate() {
        let (label, identity) = (before.label(), old.identity(before));
        // Several declarations of one key are matched in their order.
        let rank = old.judged[..position].iter().filter(|earlier| old.identity(**earlier) == identity).count();
        let twins = new.judged.iter().filter(|other| new.identity(**other) == identity);
        let Some(&after) = twins.take(rank + 1).last() else {
            lost.push(before.key.source());
            if moved.is_some_and(|keys| keys.contains(before.key.source())) {
                let message =
                    format!("the branch that declared {label} changed, so it is not proved to be held wherever it was");
                changes.push(Change::breaking(before.pick("power-narrowed", "restriction-narrowed"), pointer, message));
                continue;
            }
            let successor = gained.iter().position(|one| one.power.is_some() == before.power.is_some());
            changes.push(match successor.map(|position| gained.remove(position).key.source()) {
                Some(key) => {
                    let how =
                        if key == before.key.source() { "made from other fields".to_owned() } else { quoted(key) };
                    let code = before.pick("power-key-changed", "restriction-key-changed");
                    Change::breaking(
                        code,
                        pointer,
                        format!("the key of {label} is now {how}, so approvals no longer match it"),
                    )
                }
                None => Change::breaking(
                    before.pick("power-removed", "restriction-removed"),
                    pointer,
                    format!("{label} is no longer declared here"),
                ),
            });
            continue;
        };
        let (was, is) = (old.conditions(&identity), new.conditions(&identity));
        if !implies(&was, &is) {
            lost.push(before.key.source());
            let message = format!("{label} has another condition, and is not proved to be held wherever it was");
            changes.push(Change::breaking(before.pick("power-narrowed", "restriction-narrowed"), pointer, message));
        } else if !implies(&is, &was) {
            let message = format!("{label} is held in more cases");
            changes.push(Change::harmless(before.pick("power-widened", "restriction-widened"), pointer, message));
        }
        changes.extend(settings::compare((old, before), (new, after), pointer));
    }
    changes.extend(gained.into_iter().map(|one| {
        let message = format!("an existing field gained {}", one.label());
        Change::harmless(one.pick("power-gained", "restriction-gained"), pointer, message)
    }));
    (changes, lost)
}
