//! plan-marshall: the frontmatter of its documents, and the records that its hooks return.

mod component;
mod domain;
mod lane;
mod module;
mod parameter;

pub use component::Component;
pub use domain::{SkillDomain, SkillDomains};
pub use module::Module;
