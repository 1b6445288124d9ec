//! The format and its client. The cases are model-written.

#[cfg(feature = "http")]
mod http;
#[cfg(unix)]
mod stdio;
mod tools;
