//! The defaults that extensions put into a project's `.plan/marshal.json`.

use serde_json::map::Entry;
use serde_json::{Map, Value};

use super::Error;

const SECTION: &str = "extension_defaults";

/// Writes each default under `extension_defaults`, unless its key is there already, and returns the
/// keys that it wrote. Keys are flat, dots and all. A stated `null` or `false` is kept like any value.
///
/// It fails, and changes nothing, if the configuration or that section is not an object.
///
/// ```
/// use declarant_plan_marshall::apply_config_defaults;
/// use serde_json::json;
///
/// let mut config = json!({ "extension_defaults": { "build.maven.profiles.skip": "native" } });
/// let written = apply_config_defaults(&mut config, [("build.maven.profiles.skip", "itest"), ("lint.level", "high")])?;
///
/// assert_eq!(written, ["lint.level"]);
/// assert_eq!(config["extension_defaults"]["build.maven.profiles.skip"], "native");
/// # Ok::<(), declarant_plan_marshall::Error>(())
/// ```
pub fn apply_config_defaults(
    config: &mut Value,
    defaults: impl IntoIterator<Item = (impl Into<String>, impl Into<Value>)>,
) -> Result<Vec<String>, Error> {
    let no_object = |what: &str| Error::new("wrong-type", format!("{what} is not a JSON object"));
    let config = config.as_object_mut().ok_or_else(|| no_object("the configuration"))?;
    let section = config.entry(SECTION).or_insert_with(|| Map::new().into());
    let section = section.as_object_mut().ok_or_else(|| no_object("`extension_defaults`"))?;
    let mut written = Vec::new();
    for (key, value) in defaults {
        if let Entry::Vacant(free) = section.entry(key) {
            written.push(free.key().clone());
            free.insert(value.into());
        }
    }
    Ok(written)
}
