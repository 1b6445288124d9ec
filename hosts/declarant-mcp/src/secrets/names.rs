//! What the name of a variable, a header or a flag says about its value.

/// These also count at the end of a longer word, as in `PGPASSWORD`.
const PASSWORD_ENDINGS: [&str; 5] = ["pass", "passphrase", "passwd", "password", "pwd"];
const TOKEN_ENDINGS: [&str; 7] = ["authorization", "cookie", "credential", "credentials", "key", "secret", "token"];
const PASSWORD_WORDS: [&str; 2] = ["pin", "pw"];
const TOKEN_WORDS: [&str; 6] = ["auth", "bearer", "jwt", "pat", "sig", "signature"];
const DOUBTFUL_WORDS: [&str; 8] = ["creds", "cookies", "keys", "passwords", "salt", "secrets", "session", "tokens"];
/// They end like a password's name, and often choose a program.
const LOOKALIKES: [&str; 3] = ["askpass", "bypass", "compass"];
/// A name that ends in one of these says where a secret is or how it is used, as `TOKEN_FILE` does.
const ABOUT_A_SECRET: [&str; 20] = [
    "cmd", "command", "dir", "endpoint", "env", "file", "helper", "host", "method", "mode", "name", "path", "port",
    "provider", "scope", "scopes", "type", "uri", "url", "var",
];

/// The sort of secret that a name announces.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Announced {
    /// A person may have chosen it, so it can be guessed.
    Password,
    /// A key or a token.
    Token,
    /// Perhaps none, as with `KEY_PREFIX`.
    Doubtful,
}

pub(crate) fn announced_by(name: &str) -> Option<Announced> {
    let words = words_of(name);
    let (last, earlier) = words.split_last()?;
    if ABOUT_A_SECRET.contains(&last.as_str()) || words[0] == "no" {
        return None;
    }
    let is_mentioned_earlier = earlier.iter().any(|word| announced_by_word(word).is_some());
    announced_by_word(last).or(is_mentioned_earlier.then_some(Announced::Doubtful))
}

fn announced_by_word(word: &str) -> Option<Announced> {
    let ends_in = |endings: &[&str]| endings.iter().any(|ending| word.ends_with(ending));
    if LOOKALIKES.contains(&word) {
        None
    } else if PASSWORD_WORDS.contains(&word) || ends_in(&PASSWORD_ENDINGS) {
        Some(Announced::Password)
    } else if TOKEN_WORDS.contains(&word) || ends_in(&TOKEN_ENDINGS) {
        Some(Announced::Token)
    } else {
        DOUBTFUL_WORDS.contains(&word).then_some(Announced::Doubtful)
    }
}

/// `X-Api-Key`, `API_KEY_2` and `apiKey` all end in `key`.
fn words_of(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut is_after_lower_case = false;
    for character in name.chars() {
        if is_after_lower_case && character.is_ascii_uppercase() {
            spaced.push(' ');
        }
        is_after_lower_case = character.is_ascii_lowercase();
        spaced.push(if character.is_ascii_alphabetic() { character.to_ascii_lowercase() } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}
