//! Typed values, generated and a host's own.
