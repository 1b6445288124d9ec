//! Which places each meaning watches. It follows `powers::collect`, over places instead of values.

use super::fields::Change;
use super::places::{PlaceId, Places, Step};
use crate::shape::condition::Question;
use crate::shape::meanings::{Holding, Meanings, PowerDeclaration, Reach, RestrictionDeclaration};
use crate::shape::model::Kind;
use crate::shape::template::{Path, Template};

/// For each place, the most that a change there can bring about; `None` if no meaning reads it.
pub(super) fn of_places(places: &Places<'_>) -> Vec<Option<Change>> {
    let mut marker = Marker { places, marks: vec![None; places.all.len()] };
    for (id, place) in places.all.iter().enumerate() {
        for meanings in places.meanings(id) {
            marker.read(id, meanings, false);
        }
        for &value in &place.values {
            marker.read(id, &places.shape[value].meanings, true);
        }
    }
    marker.marks
}

struct Marker<'a> {
    places: &'a Places<'a>,
    marks: Vec<Option<Change>>,
}

/// What a power or a restriction does when it comes or goes, and when only its details differ.
#[derive(Clone, Copy)]
struct Stakes {
    of_key: Change,
    of_details: Change,
}

impl Marker<'_> {
    fn read(&mut self, id: PlaceId, meanings: &Meanings, is_on_one_value: bool) {
        for power in &meanings.powers {
            self.read_power(id, power, is_on_one_value);
        }
        for restriction in &meanings.restrictions {
            let change = self.loss_of(restriction);
            let stakes = Stakes { of_key: change, of_details: change };
            self.read_judged(id, &restriction.key, restriction.holding(), stakes, is_on_one_value);
        }
        if let Some(identity) = meanings.identity.as_ref().filter(|_| self.places.all[id].step == Step::Root) {
            self.read_key(id, identity, Holding::default(), Change::Asks);
        }
        if !meanings.effects.is_empty() {
            self.read_effect(id);
        }
    }

    fn read_power(&mut self, id: PlaceId, power: &PowerDeclaration, is_on_one_value: bool) {
        let is_granted_to_all = power.key.paths().is_empty() && !power.always.is_empty();
        let is_quiet = is_granted_to_all || (!power.asks && power.implies.is_empty());
        let of_details = if power.optional { Change::Listed } else { Change::Asks };
        let stakes = Stakes { of_key: if is_quiet { Change::Listed } else { of_details }, of_details };
        let holding = power.holding();
        let in_key = self.read_judged(id, &power.key, holding, stakes, is_on_one_value);

        for path in &power.watch {
            for watched in self.resolve(id, path, holding) {
                self.mark_details(watched, of_details, &in_key, !path.fields.is_empty());
            }
        }
        for implied in &power.implies {
            self.read_key(id, implied, holding, of_details);
        }
        let inserted: Vec<&Path> = power.sentence.holes().into_iter().map(|hole| &hole.path).collect();
        for path in power.sentence.paths() {
            for shown in self.resolve(id, path, holding) {
                // What the power holds has been marked, and a cosmetic value is no detail for being shown.
                let is_own = self.places.upward(shown).any(|above| above == id && holding.only.is_none());
                let is_in_key = self.places.upward(shown).any(|above| in_key.contains(&above));
                let mut on_the_way = self.places.upward(shown).take(path.fields.len());
                if is_own || is_in_key || on_the_way.any(|above| is_cosmetic(self.places, above)) {
                    continue;
                }
                if inserted.contains(&path) {
                    self.mark_details(shown, of_details, &in_key, true);
                } else {
                    self.mark(shown, of_details);
                }
            }
        }
    }

    /// Marks what powers and restrictions have in common, and returns the places that the key holds.
    fn read_judged(
        &mut self,
        id: PlaceId,
        key: &Template,
        holding: Holding<'_>,
        stakes: Stakes,
        is_on_one_value: bool,
    ) -> Vec<PlaceId> {
        let mut in_key = self.read_key(id, key, holding, stakes.of_key);
        for list in holding.each.iter().filter_map(|pairing| pairing.list.as_ref()) {
            for paired in self.resolve(id, list, holding) {
                self.mark_details(paired, stakes.of_details, &in_key, true);
                in_key.push(paired);
            }
        }
        for test in holding.when.iter().flat_map(|when| when.tests()) {
            for tested in self.resolve(id, &test.path, holding) {
                match test.question {
                    Question::Present | Question::Exists => self.mark(tested, stakes.of_key),
                    _ => self.mark_whole(tested, stakes.of_key),
                }
            }
        }
        match holding.only {
            Some(only) => {
                for field in only.iter().flat_map(|name| self.places.field(id, name)) {
                    if !is_accounted_for(self.places, field, false) {
                        self.mark_details(field, stakes.of_details, &in_key, false);
                    }
                }
            }
            None => {
                self.mark(id, stakes.of_key);
                // That it is held says all that a switch or one value of an enum can.
                if !is_on_one_value && *self.places.kind(id) != Kind::Bool {
                    self.mark_details(id, stakes.of_details, &in_key, false);
                }
            }
        }
        in_key
    }

    /// Marks all that a key is made from, and returns the places that it holds whole.
    fn read_key(&mut self, id: PlaceId, key: &Template, holding: Holding<'_>, change: Change) -> Vec<PlaceId> {
        for tested in key.paths().into_iter().flat_map(|path| self.resolve(id, path, holding)).collect::<Vec<_>>() {
            self.mark(tested, change);
        }
        let holes = key.holes();
        let inserted: Vec<PlaceId> = holes.iter().flat_map(|hole| self.resolve(id, &hole.path, holding)).collect();
        for &place in &inserted {
            self.mark_whole(place, change);
        }
        inserted
    }

    /// Inside a power, only that an effect is new counts. Elsewhere its value is compared too.
    fn read_effect(&mut self, id: PlaceId) {
        let places = self.places;
        let powers_at = |above| places.meanings(above).flat_map(|meanings| &meanings.powers);
        let around: Vec<&PowerDeclaration> = places.upward(id).flat_map(powers_at).collect();
        if around.is_empty() {
            self.mark(id, Change::Asks);
            self.mark_details(id, Change::Asks, &[], false);
        } else if around.iter().any(|power| !power.optional) {
            self.mark(id, Change::Asks);
        }
    }

    /// A restriction is never missed on a power that is optional.
    fn loss_of(&self, restriction: &RestrictionDeclaration) -> Change {
        let powers = self.places.shape.parts.iter().flat_map(|part| &part.meanings.powers);
        let mut narrowed = powers.filter(|power| power.family == restriction.family);
        if restriction.reach == Reach::Always || narrowed.any(|power| !power.optional) {
            Change::Asks
        } else {
            Change::Listed
        }
    }

    fn resolve(&self, id: PlaceId, path: &Path, holding: Holding<'_>) -> Vec<PlaceId> {
        self.places.resolve(id, path, holding.context, holding.each)
    }

    fn mark(&mut self, id: PlaceId, change: Change) {
        self.marks[id] = self.marks[id].max(Some(change));
    }

    /// Marks every value at or under a place.
    fn mark_whole(&mut self, id: PlaceId, change: Change) {
        self.mark_values(id, change, &|_| true);
    }

    /// Marks the values at or under a place, but for those that something else accounts for.
    fn mark_details(&mut self, id: PlaceId, change: Change, in_key: &[PlaceId], keeps_powers: bool) {
        let places = self.places;
        let is_detail =
            |below| !in_key.contains(&below) && (below == id || !is_accounted_for(places, below, keeps_powers));
        self.mark_values(id, change, &is_detail);
    }

    /// A list or an object is left unmarked, since what it holds speaks for it.
    fn mark_values(&mut self, id: PlaceId, change: Change, is_entered: &dyn Fn(PlaceId) -> bool) {
        let mut pending = vec![id];
        while let Some(id) = pending.pop() {
            match &self.places.all[id].children[..] {
                _ if !is_entered(id) => {}
                [] => self.mark(id, change),
                children => pending.extend(children),
            }
        }
    }
}

pub(super) fn is_cosmetic(places: &Places<'_>, id: PlaceId) -> bool {
    places.meanings(id).any(|meanings| meanings.cosmetic)
}

/// Whether a place is cosmetic, or is always judged on its own, and so is no detail of what is around it.
fn is_accounted_for(places: &Places<'_>, id: PlaceId, keeps_powers: bool) -> bool {
    let is_switch =
        matches!(places.kind(id), Kind::Bool) || matches!(places.kind(id), Kind::Enum(all) if all.len() <= 2);
    let judged_at = |id| {
        let skipped = move |meanings: &Meanings| if keeps_powers { meanings.powers.len() } else { 0 };
        places.meanings(id).flat_map(move |meanings| meanings.holdings().skip(skipped(meanings)))
    };
    let is_judged = judged_at(id).any(|holding| holding.only.is_none() && (holding.when.is_none() || is_switch));
    is_judged || is_cosmetic(places, id)
}
