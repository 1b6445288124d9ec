//! The same data in every syntax.
