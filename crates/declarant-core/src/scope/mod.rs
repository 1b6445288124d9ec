//! Scopes: how one power of a family can contain another. A scope reads a value as a set of requests.

mod budget;
mod column;
mod engine;
mod patterns;
mod sets;
mod spelling;
mod tables;

pub use sets::SetIndex;
pub(crate) use spelling::RequestTexts;

/// Whether a path has a `..` segment, however often its dots and slashes were percent-encoded.
fn climbs(path: &str) -> bool {
    let (mut rest, mut dots) = (path.as_bytes(), Some(0_usize));
    while let Some((&first, after)) = rest.split_first() {
        let (byte, after) = if first == b'%' { decoded(after) } else { (first, after) };
        dots = match byte {
            b'/' | b'\\' if dots == Some(2) => return true,
            b'/' | b'\\' => Some(0),
            b'.' => dots.map(|count| count + 1),
            _ => None,
        };
        rest = after;
    }
    dots == Some(2)
}

/// The dot or slash that the text after a `%` stands for, or else `%`, and the text after that.
fn decoded(mut text: &[u8]) -> (u8, &[u8]) {
    while let Some(after) = text.strip_prefix(b"25") {
        text = after;
    }
    match text {
        [b'2', b'e' | b'E', after @ ..] => (b'.', after),
        [b'2', b'f' | b'F', after @ ..] | [b'5', b'c' | b'C', after @ ..] => (b'/', after),
        _ => (b'%', text),
    }
}
