//! Types imported from a JSON Schema. After a change here, run `cargo xtask schema`.

use declarant::shape;

/// The `Manifest` type.
#[shape(files(names = ["plugin.toml"], syntaxes = ["toml"]))]
#[rule(names("windows[]", at = "main", code = "unknown-window", message = "{value} is not a window"))]
#[rule(must("server", code = "no-server", message = "assets need a server", warn, when = "assets"))]
pub struct Manifest {
    /// The `windows` field.
    pub windows: Option<Vec<String>>,
    /// The `job` field.
    #[meaning(power(key = "job", sentence = "runs a job"))]
    pub job: Option<Job>,
    /// The `server` field.
    #[meaning(file)]
    pub server: Option<String>,
    /// The `assets` field.
    #[meaning(folder(required = false))]
    pub assets: Option<String>,
    /// The `scripts` field.
    #[meaning(folder(absent = "."))]
    pub scripts: Option<String>,
    /// The `sites` field.
    #[meaning(items(power(key = "site:{$value}", sentence = "reads {$value}", family = "site", scope(url(alias(name = "<all>", means = ["*://*/*"]), any_port)))))]
    pub sites: Option<Vec<String>>,
    /// The `blocked` field.
    #[meaning(items(restricts(key = "blocked:{$value}", sentence = "never reads {$value}", family = "site", meets(power = "$value", own = "$value"), reach = "file")))]
    pub blocked: Option<Vec<String>>,
    /// The `commands` field.
    #[meaning(items(power(key = "run:{$window}:{$value}", sentence = "runs {$value} in {$window}", asks = false, each(window(of = "windows", absent = "*")), scope(hole = "$value", glob(dotfiles = false)), scope(hole = "$window", wildcard))))]
    pub commands: Option<Vec<String>>,
    /// The `step` field.
    #[rule(json = r#"{"multipleOf": 0.5}"#)]
    pub step: Option<f64>,
    /// The `main` field.
    pub main: Option<String>,
}

/// The `Job` type.
#[shape]
pub struct Job {
    /// The `memory` field.
    #[meaning(narrows = "ordered")]
    pub memory: Option<f64>,
    /// The `mode` field.
    #[meaning(narrows(ordered(values = ["ro", "rw"])))]
    pub mode: Option<String>,
}
