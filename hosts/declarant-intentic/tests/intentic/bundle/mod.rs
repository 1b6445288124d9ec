//! The import scanner.

mod declarations;
mod malformed;
mod problems;
mod slashes;
