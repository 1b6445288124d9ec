//! The Shape of `lock.schema.json`, as `cargo xtask schema` stored it. So a lock does not link the schema reader.

use crate::shape::Shape;

const READY: &[u8] = include_bytes!("lock.shape");

pub(super) fn of_a_lock() -> Shape {
    Shape::from_ready(READY).expect("the lock's stored Shape is current; run `cargo xtask schema`")
}

#[test]
fn the_stored_shape_is_that_of_the_schema() {
    let read = Shape::from_schema(include_str!("lock.schema.json")).unwrap();
    assert!(read.to_ready().unwrap() == READY, "run `cargo xtask schema`");
}
