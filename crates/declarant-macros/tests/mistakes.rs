//! Each message that the attribute can print, with the tokens it points at.
//! `TRYBUILD=overwrite cargo test -p declarant-macros` records them anew.

#[test]
fn a_mistake_stops_the_build_at_its_place() {
    trybuild::TestCases::new().compile_fail("tests/mistakes/*.rs");
}
