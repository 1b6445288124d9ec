//! Meanings that are valid, and probably do not do what their author meant.

use serde_json::Value;

use super::places::{PlaceId, Places};
use crate::shape::Shape;
use crate::shape::meanings::PowerDeclaration;
use crate::shape::model::{Kind, Limit, PartId};
use crate::shape::template::{Hole, Path, Start, Style, Template};
use crate::shape::validate::Spot;
use crate::text::quoted;

type Warnings = Vec<(Spot, String)>;

/// A power, with a place where it can be held.
struct Placed<'a> {
    place: PlaceId,
    spot: Spot,
    power: &'a PowerDeclaration,
}

pub(super) fn all(places: &Places<'_>) -> Warnings {
    let mut warnings = Vec::new();
    for id in 0..places.all.len() {
        check_values(places, id, &mut warnings);
    }
    // A place that was not listed might have the key.
    if places.is_whole {
        check_named_keys(places, &mut warnings);
    }
    warnings
}

/// What is amiss unless the host's code makes up for it.
pub(super) fn without_code(shape: &Shape) -> Warnings {
    let mut warnings = Vec::new();
    if !shape.can_ask() {
        let message = "the schema has no `x-power`, so it cannot tell what a manifest asks for";
        warnings.push((PartId::ROOT.into(), message.to_owned()));
    }
    for (id, part) in shape.parts() {
        let of_powers = part.meanings.powers.iter().enumerate().flat_map(|(position, power)| {
            power.scopes.iter().map(move |(_, scope)| (Spot::power(id, position).setting("scope"), scope))
        });
        let narrowing = part.meanings.narrows.iter().map(|scope| (Spot::meaning(id, "x-narrows", 0), scope));
        for (spot, scope) in of_powers.chain(narrowing).filter(|(_, scope)| !scope.is_built_in()) {
            let name = quoted(scope.name());
            warnings.push((
                spot,
                format!("the scope {name} is not built in, so it covers nothing without the host's code"),
            ));
        }
    }
    warnings
}

/// An `implies` or an `always` is of use only if a manifest can ask for its key.
fn check_named_keys(places: &Places<'_>, warnings: &mut Warnings) {
    let placed = |id: PlaceId| powers_in(places, id, [&places.all[id].parts[..], &places.all[id].values].concat());
    let all: Vec<Placed<'_>> = (0..places.all.len()).flat_map(placed).collect();
    let is_possible = |key: &str| all.iter().any(|one| one.can_have(places, key));
    for Placed { spot, power, .. } in &all {
        for (position, key) in power.always.iter().enumerate().filter(|(_, key)| !is_possible(key)) {
            let message = format!("no manifest can ask for {}, so this `always` never applies", quoted(key));
            warnings.push((spot.item_of("always", position), message));
        }
        for (position, implied) in power.implies.iter().enumerate() {
            let key = quoted(implied.source());
            // A key that fits no template at all is a doubt already.
            let fits_a_template = || all.iter().any(|one| one.power.key.may_equal(implied));
            let cause = if implied.source() == power.key.source() {
                format!("{key} is this power's own key")
            } else if implied.paths().is_empty() && fits_a_template() && !is_possible(&implied.outline()) {
                format!("no manifest can ask for {key}")
            } else {
                continue;
            };
            warnings.push((spot.item_of("implies", position), format!("{cause}, so this `implies` never applies")));
        }
    }
}

impl Placed<'_> {
    fn can_have(&self, places: &Places<'_>, key: &str) -> bool {
        if self.power.key.has_choices() {
            return Template::parse_key(key).ok().is_none_or(|key| self.power.key.may_equal(&key));
        }
        let Some(values) = self.power.key.capture(key) else { return false };
        values.iter().all(|(hole, text)| self.can_fill(places, hole, text))
    }

    fn can_fill(&self, places: &Places<'_>, hole: &Hole, text: &str) -> bool {
        let found = places.resolve(self.place, &hole.path, self.power.context, self.power.each.as_slice());
        // A pattern may cover values without being one, and a group is only part of its string.
        let is_pattern =
            self.power.scopes.iter().any(|(name, scope)| *name == hole.path.source && scope.name() != "ordered");
        let is_absent = text.is_empty();
        let is_known = !found.is_empty() && hole.style != Style::Json && hole.path.start != Start::Paired;
        is_pattern || is_absent || !is_known || found.into_iter().any(|id| can_spell(places, id, &hole.path, text))
    }
}

fn can_spell(places: &Places<'_>, id: PlaceId, path: &Path, text: &str) -> bool {
    let is_spelling = |value: &Value| {
        value.as_str().map_or_else(
            || value.is_array() || text.parse::<Value>().is_ok_and(|read| read == *value),
            |own| own == text,
        )
    };
    match places.kind(id) {
        Kind::Enum(values) => values.iter().any(|(value, _)| is_spelling(value)),
        Kind::Bool => text.parse::<bool>().is_ok(),
        Kind::Integer | Kind::Number => text.parse::<f64>().is_ok(),
        Kind::String => {
            let constraints =
                places.shape[places.all[id].parts[0]].constraints.iter().filter(|one| !one.authoring_only);
            let patterns: Vec<_> = constraints
                .filter_map(|one| if let Limit::Pattern(pattern, _) = &one.limit { Some(pattern) } else { None })
                .collect();
            let is_group =
                path.fields.last().is_some_and(|name| patterns.iter().any(|pattern| pattern.has_group(name)));
            is_group || patterns.iter().all(|pattern| pattern.is_match(text))
        }
        _ => true,
    }
}

/// A value's power with no `when` is approved while a switch is off, and turning that on then asks nothing of it.
fn check_values(places: &Places<'_>, id: PlaceId, warnings: &mut Warnings) {
    let place = &places.all[id];
    let (of_values, of_enum) =
        (powers_in(places, id, place.values.clone()), powers_in(places, id, place.parts.clone()));
    let switches = |power: &PowerDeclaration| -> Vec<PlaceId> {
        let tested = power.condition_paths().flat_map(|path| places.resolve(id, path, power.context, &power.each));
        tested.filter(|&tested| tested != id).collect()
    };
    for Placed { spot, power, .. } in &of_values {
        let own = switches(power);
        // A condition on the value alone says that no switch is meant.
        if power.when.is_some() && own.is_empty() {
            continue;
        }
        let beside = of_enum.iter().find(|beside| switches(beside.power).iter().any(|switch| !own.contains(switch)));
        let Some((beside, when)) = beside.and_then(|one| Some((one.power, one.power.when.as_ref()?))) else { continue };
        let (own, theirs, when) = (quoted(power.key.source()), quoted(beside.key.source()), quoted(&when.to_string()));
        let message = format!(
            "{own} lacks the `when` of {theirs} beside it, so it does not ask when {when} becomes true; \
             add that, or write `$value exists` if this is meant"
        );
        warnings.push((*spot, message));
    }
}

fn powers_in<'a>(places: &Places<'a>, place: PlaceId, parts: Vec<PartId>) -> Vec<Placed<'a>> {
    let shape = places.shape;
    let of_part = |part: PartId| {
        let powers = shape[part].meanings.powers.iter().enumerate();
        powers.map(move |(position, power)| Placed { place, spot: Spot::power(part, position), power })
    };
    parts.into_iter().flat_map(of_part).collect()
}
