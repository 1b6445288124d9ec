//! The values that a part accepts: its forms, their demands, samples of them, and whether two are alike or apart.

pub(crate) mod at;
pub(crate) mod conditions;
pub(crate) mod demands;
pub(crate) mod few;
pub(crate) mod form;
pub(crate) mod keys;
pub(crate) mod numbers;
pub(crate) mod overlap;
pub(crate) mod rules;
pub(crate) mod sameness;
pub(crate) mod samples;
pub(crate) mod texts;
