//! `contributes.bin`.

use declarant::shape;

use crate::intentic::values::InsidePath;

/// A folder of programs for the agent.
#[shape]
#[meaning(folder, power(key = "bin", sentence = "puts the programs in {$value} on your agent's PATH", level = "high"))]
pub struct BinFolder(pub InsidePath);
