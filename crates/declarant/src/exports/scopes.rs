//! The public names for scopes.

pub use crate::powers::{Gate, GateError, Scope};

pub(crate) mod internal {
    pub use crate::scope::SetIndex;
    pub use crate::shape::condition::{Claim, Comparison, Condition, Fact, Operand, Question, Test};
    pub use crate::shape::scope::ScopeDeclaration;
}
