/// A plugin's manifest.
#[declarant::shape]
pub struct Manifest {
    /// The sites that it talks to.
    #[meaning(items(power(key = "net:{$value}", sentence = "talks to {$value}", scope = "host")))]
    pub hosts: Vec<String>,
}
