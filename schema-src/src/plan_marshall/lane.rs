//! The `lane:` block.

use std::collections::BTreeMap;

use declarant::shape;

/// An element's `class` and `cost_size`, or a recipe's `profile` and `steps`.
#[shape]
pub struct Lane {
    /// What kind of element this is, which decides whether a project can turn it off.
    pub class: Option<LaneClass>,
    /// Roughly what the element costs to run.
    #[meaning(cosmetic)]
    pub cost_size: Option<CostSize>,
    /// The leanest lane that runs the element: `minimal` for `derived-state` and `core`, else `standard`.
    pub tier: Option<Tier>,
    /// When a `prunable` element is left out.
    pub prunable_when: Option<PruneCondition>,
    /// The lane that a recipe suggests. With it, this block is a suggestion and no element.
    pub profile: Option<Tier>,
    /// A recipe's suggestions for single steps, by step name.
    pub steps: Option<BTreeMap<String, StepChoice>>,
}

/// A kind of lane element.
#[shape]
#[serde(rename_all = "kebab-case")]
pub enum LaneClass {
    /// Keeps generated state current. An `off` override is ignored.
    #[meaning(power(
        key = "cannot-be-off:{$document}",
        sentence = "has a step that cannot be turned off (in {$document})",
        family = "cannot-be-off"
    ))]
    DerivedState,
    /// Part of every run. An `off` override is ignored.
    #[meaning(power(
        key = "cannot-be-off:{$document}",
        sentence = "has a step that cannot be turned off (in {$document})",
        family = "cannot-be-off"
    ))]
    Core,
    /// Looks for faults in the work.
    Adversarial,
    /// Left out when its `prunable_when` holds.
    Prunable,
}

/// A rough cost.
#[shape]
#[serde(rename_all = "UPPERCASE")]
pub enum CostSize {
    /// Next to nothing.
    Xs,
    /// Small.
    S,
    /// Medium.
    M,
    /// Large.
    L,
    /// Very large.
    Xl,
    /// The largest.
    Xxl,
}

/// A lane.
#[shape]
#[serde(rename_all = "lowercase")]
pub enum Tier {
    /// The leanest lane.
    Minimal,
    /// The middle lane.
    Standard,
    /// The lane that runs everything.
    Full,
}

/// A reason to leave an element out.
#[shape]
#[serde(rename_all = "snake_case")]
pub enum PruneCondition {
    /// The request is already fully understood.
    ConfidenceComplete,
    /// No code changed.
    NoCodeDelta,
    /// The change touches no component that has lessons.
    FootprintNoLessonComponent,
    /// The change is a straight line of work.
    LinearChange,
}

/// What a recipe suggests for one step.
#[shape]
#[serde(rename_all = "lowercase")]
pub enum StepChoice {
    /// Never run it.
    Off,
    /// Run it in every lane.
    Minimal,
    /// Run it from the standard lane up.
    Standard,
    /// Run it in the full lane only.
    Full,
    /// Ask each time.
    Ask,
}
