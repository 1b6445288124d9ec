//! The Shape that a lock file is checked against, in the ready form. A test beside it says when it is stale.

use std::error::Error;
use std::fs;
use std::path::Path;

use declarant::Shape;

pub fn write() -> Result<(), Box<dyn Error>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates/declarant-core/src/lock");
    let shape = Shape::from_schema(fs::read(folder.join("lock.schema.json"))?)?;
    let ready = shape.to_ready().ok_or("the lock's schema has keywords that are passed over")?;
    // Writing the same bytes would make Cargo build the runtime again.
    let file = folder.join("lock.shape");
    if fs::read(&file)? != ready {
        fs::write(file, ready)?;
    }
    Ok(())
}
