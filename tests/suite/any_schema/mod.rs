//! Schemas that other people wrote.
