#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Jail {
    only: std::net::IpAddr,
}

/// A manifest.
#[declarant::shape]
#[derive(serde::Deserialize)]
struct Manifest {
    #[serde(flatten)]
    #[schemars(with = "Jail")]
    jail: Option<Jail>,
}

fn main() {}
