//! Each add-on's approval, kept in a row of SQLite as a lock with one entry.

use std::error::Error;

use declarant::Lock;
use rusqlite::{Connection, OptionalExtension};

pub(crate) fn read(database: &Connection, id: &str) -> Result<Lock, Box<dyn Error>> {
    database.execute("CREATE TABLE IF NOT EXISTS approvals (id TEXT PRIMARY KEY, lock TEXT NOT NULL)", [])?;
    let row = database.query_row("SELECT lock FROM approvals WHERE id = ?1", [id], |row| row.get::<_, String>(0));
    Ok(row.optional()?.map(Lock::from_json).transpose()?.unwrap_or_default())
}

/// An add-on that was only previewed gets no row.
pub(crate) fn write(database: &Connection, id: &str, lock: &Lock) -> rusqlite::Result<()> {
    if lock.has(id) {
        database.execute("INSERT OR REPLACE INTO approvals (id, lock) VALUES (?1, ?2)", (id, lock.to_json()))?;
    }
    Ok(())
}
