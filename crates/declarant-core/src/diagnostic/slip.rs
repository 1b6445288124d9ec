//! Telling a slip of the keyboard from another word. Only a slip is mended unasked.

/// With an `s` after it, each of these is another protocol, not a plural.
const PROTOCOLS: [&str; 11] = ["amqp", "coap", "grpc", "http", "imap", "ldap", "mqtt", "redis", "rtmp", "rtsp", "smtp"];

const KEYBOARD_ROWS: [&str; 3] = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];

/// In a shorter word, adding, dropping or changing a letter often makes a real word, as with `ro` and `rw`.
const SHORT_WORD: usize = 5;

/// From this length on, it hardly ever does.
const LONG_WORD: usize = 8;

/// Whether two names differ only by case and inner separators, or by one slip in one word.
///
/// Digits and punctuation must be the same: `node22` is not `node18`, and `//hosts` is switched off on purpose.
pub(super) fn is_slip(written: &str, meant: &str) -> bool {
    let (written, meant) = (pieces(written), pieces(meant));
    let others = |pieces: &[String]| pieces.iter().filter(|piece| !is_word(piece)).cloned().collect::<Vec<_>>();
    if others(&written) != others(&meant) {
        return false;
    }
    if written.concat() == meant.concat() {
        // In a flag or a unit, such as `-R` or `Mb`, the case is the meaning.
        return written.iter().filter(|piece| is_word(piece)).map(String::len).sum::<usize>() > 2;
    }
    let differing: Vec<_> = written.iter().zip(&meant).filter(|(one, other)| one != other).collect();
    written.len() == meant.len()
        && matches!(differing[..], [(one, other)] if is_word(one) && is_word(other) && is_slip_in_word(one, other))
}

/// A name's words in lower case, its numbers, and each other character but a separator between two of those.
fn pieces(name: &str) -> Vec<String> {
    let characters: Vec<char> = name.chars().collect();
    let mut pieces: Vec<String> = Vec::new();
    let mut previous = ' ';
    for (position, &character) in characters.iter().enumerate() {
        let is_inner =
            previous.is_alphanumeric() && characters.get(position + 1).is_some_and(|next| next.is_alphanumeric());
        let continues_number = previous.is_ascii_digit() && character.is_ascii_digit();
        let starts_hump = previous.is_ascii_lowercase() && character.is_ascii_uppercase();
        let continues_word = previous.is_ascii_alphabetic() && character.is_ascii_alphabetic() && !starts_hump;
        match pieces.last_mut() {
            Some(piece) if continues_number || continues_word => piece.push(character.to_ascii_lowercase()),
            _ if is_inner && matches!(character, '_' | '-') => {}
            _ => pieces.push(character.to_ascii_lowercase().to_string()),
        }
        previous = character;
    }
    pieces
}

fn is_word(piece: &str) -> bool {
    piece.bytes().all(|letter| letter.is_ascii_lowercase())
}

fn is_slip_in_word(written: &str, meant: &str) -> bool {
    let (short, long) = if written.len() <= meant.len() { (written, meant) } else { (meant, written) };
    let at = short.bytes().zip(long.bytes()).take_while(|(one, other)| one == other).count();
    match (&short.as_bytes()[at..], &long.as_bytes()[at..]) {
        ([a, b, rest @ ..], [c, d, same @ ..]) if (a, b) == (d, c) && rest == same => long.len() > 2,
        // A first letter often sets words apart, as in `ftp` and `sftp`, or switches a key off, as in `xhosts`.
        _ if at == 0 => false,
        ([a, rest @ ..], [b, same @ ..]) if rest == same => {
            long.len() >= LONG_WORD || (long.len() >= SHORT_WORD && are_neighbours(*a, *b))
        }
        ([], [b's']) => long.len() >= SHORT_WORD && !PROTOCOLS.contains(&short),
        // A letter added at the end may switch a key off too, unless it is doubled.
        ([], [last]) => long.len() >= LONG_WORD && (long == meant || *last == long.as_bytes()[at - 1]),
        (rest, [extra, same @ ..]) if rest == same => {
            let is_doubled = *extra == long.as_bytes()[at - 1];
            // Leaving out an inner letter seldom makes another real word, so that counts in a shorter word too.
            is_doubled || long.len() >= SHORT_WORD || (long == meant && long.len() + 1 == SHORT_WORD)
        }
        _ => false,
    }
}

fn are_neighbours(one: u8, other: u8) -> bool {
    KEYBOARD_ROWS
        .iter()
        .flat_map(|row| row.as_bytes().windows(2))
        .any(|pair| pair == [one, other] || pair == [other, one])
}
