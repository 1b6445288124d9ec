//! skill-map 1.12: actions and their folders, finders, project policies and findings reports.
//!
//! ```
//! use declarant_skill_map::{self as skill_map, Admission, ProjectPolicy};
//!
//! let parsed = skill_map::action_format().parse(r#"{ "io": ["network"] }"#)?;
//! assert_eq!(parsed.power_keys(), ["io:network", "mode:deterministic"]);
//!
//! let mut policy = ProjectPolicy::default();
//! assert_eq!(policy.admit(parsed.value()), Admission::NetworkRefused);
//! policy.allow_network_actions = true;
//! assert_eq!(policy.admit(parsed.value()), Admission::Runs);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod action;
mod codes;
mod files;
mod findings;
mod folder;
pub mod known;
mod plugin;
mod policy;
mod report_schema;

pub use action::action_format;
pub use codes::CODES;
pub use declarant_generated::skill_map_action::{
    Action, ActionMode, Annotation, Choice, InputType, Io, Location, MatchSyntax, Matcher, Ownership, Pair,
    Precondition, Prompt, PromptOption, Setting, Slot, ViewContribution, Writes,
};
pub use declarant_generated::skill_map_extension::{Extension, Stability};
pub use declarant_generated::skill_map_findings::{
    ContentQuality, Finding, FindingSeverity, FindingsReport, InjectionType, Safety,
};
pub use findings::{Origin, StoredFinding, diagnostics_as_findings, findings_format, stored_findings};
pub use folder::ActionFolder;
pub use policy::{Admission, ProjectPolicy};
pub use report_schema::{Role, roles};
