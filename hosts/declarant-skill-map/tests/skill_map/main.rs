//! skill-map's formats. The cases are model-written.

mod documents;
mod folders;
