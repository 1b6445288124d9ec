//! plan-marshall: the reader, the rules, the powers and the host's verbs. The cases are model-written.

mod contract;
mod discovery;
mod fixtures;
mod malformed;
mod powers;
mod reading;
mod records;
mod rules;
