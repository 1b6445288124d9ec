//! The runtime of Declarant, with no I/O. A host depends on the crate `declarant`, which exports it.

mod check;
#[cfg(feature = "derive")]
mod derive;
mod diagnostic;
mod diff;
mod document;
mod findings;
#[cfg(feature = "foreign")]
pub mod foreign;
mod format;
pub mod limits;
pub mod lint;
mod load;
mod lock;
mod operator;
mod pattern;
mod powers;
pub mod routes;
mod scope;
mod shape;
mod sort;
mod standard_formats;
pub mod text;

pub use check::{FromChecked, Mode};
pub use diagnostic::{CODES, Code, Diagnostic, Excerpt, Fixed, Message, Report, Severity, fix};
pub use diff::{
    Added, Changed, Diff, FieldChange, FileChange, FileChangeKind, Lifted, NewEffect, Policy, Reason, ReasonKind,
    Unwatched, diff, old_and_new,
};
pub use document::{Document, Node, Syntax, Tree, UnknownSyntax, pointer_to};
pub use findings::Findings;
pub use format::{AnyFormat, Format, Parsed};
pub use lock::{LazyFingerprint, Lock, LockError, joint_fingerprint};
pub use operator::{Approval, Grant, OperatorPolicy, Update};
pub use powers::{
    Effect, Gate, GateError, Ignored, NamedPath, Power, Powers, Restriction, RestrictionListing, Scope, Server,
    file_hash,
};
pub use shape::files::Files;
pub use shape::meanings::{Level, PathKind};
pub use shape::sources::SchemaFiles;
pub use shape::{Shape, ShapeError};

/// What the generator and the code it writes need. It changes with them, and is not public API.
#[doc(hidden)]
pub mod internal {
    /// What the code from `#[shape]` calls.
    #[cfg(feature = "derive")]
    pub mod derive {
        pub use crate::derive::*;
        pub use crate::{schema_if_any, spelling_of};
    }
    pub use crate::check::multiple::is_multiple;
    pub use crate::check::{Checked, Fields};
    pub use crate::load::Lossy;
    pub use crate::pattern::{Automaton, Pattern};
    pub use crate::scope::SetIndex;
    pub use crate::shape::applicators::{Applicator, Evaluated, Guard};
    pub use crate::shape::condition::{Claim, Comparison, Condition, Fact, Operand, Question, Test};
    pub use crate::shape::keywords::{MEANINGS, is_note, is_read};
    pub use crate::shape::meanings::{
        Context, Meanings, Mint, Order, Pairing, PathDeclaration, PowerDeclaration, Reach, RestrictionDeclaration,
    };
    pub use crate::shape::model::*;
    pub use crate::shape::ready::READY_FORM;
    pub use crate::shape::rules::{Demand, Names, Pick, Rule, Selector, SelectorStep};
    pub use crate::shape::scope::ScopeDeclaration;
    pub use crate::shape::sources::{Origin, SchemaObject};
    pub use crate::shape::template::{Path, Start, Template};
    pub use crate::shape::validate::is_one_declaration;
    pub use crate::shape::written::Written;
}
