//! Scopes and conditions.
