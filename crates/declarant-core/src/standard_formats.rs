//! The standard names of `format`, from the grammars of their RFCs.

use std::net::{Ipv4Addr, Ipv6Addr};
use std::sync::Arc;

use fluent_uri::{Iri, IriRef, Uri, UriRef};

use crate::check::ValueRule;
use crate::pattern::Pattern;
use crate::text::quoted;

const DATE: &str = r"\d{4}-\d\d-\d\d";
const TIME: &str = r"([01]\d|2[0-3]):[0-5]\d:([0-5]\d|60)(\.\d+)?([Zz]|[+-]([01]\d|2[0-3]):[0-5]\d)";
const DURATION_OF_DAYS: &str = r"(\d+Y(\d+M(\d+D)?)?|\d+M(\d+D)?|\d+D)";
const DURATION_OF_TIME: &str = r"(T(\d+H(\d+M(\d+S)?)?|\d+M(\d+S)?|\d+S))";
const POINTER: &str = "(/([^~/]|~[01])*)*";
const UUID: &str = r"[\da-fA-F]{8}(-[\da-fA-F]{4}){3}-[\da-fA-F]{12}";
const ESCAPED_BYTE: &str = r"%[\da-fA-F]{2}";
const MAIL_WORD: &str = r"[\w!#$%&'*+/=?^`{|}~-]+";
const MAIL_QUOTED: &str = r#""([\t !#-\[\]-~]|\\[!-~])*""#;

const LONGEST_HOSTNAME: usize = 253;
const LONGEST_LABEL: usize = 63;
const LONGEST_MAILBOX: usize = 64;
const MINUTES_A_DAY: i32 = 24 * 60;

type Check = Box<dyn Fn(&str) -> bool + Send + Sync>;

/// The rule for a standard name such as `date-time` or `uri`; `None` for any other.
pub(crate) fn rule(name: &str) -> Option<ValueRule> {
    let (is_valid, shown) = (check_named(name)?, quoted(name));
    Some(Arc::new(move |node| match node.as_str() {
        Some(text) if !is_valid(text) => Err(format!("{} is not a valid {shown}", quoted(text))),
        _ => Ok(()),
    }))
}

fn check_named(name: &str) -> Option<Check> {
    Some(match name {
        "date" => matching(DATE, day_exists),
        "date-time" => {
            matching(&format!("{DATE}[Tt]{TIME}"), |text| day_exists(&text[..10]) && second_exists(&text[11..]))
        }
        "duration" => grammar(&format!(r"P({DURATION_OF_DAYS}{DURATION_OF_TIME}?|{DURATION_OF_TIME}|\d+W)")),
        "email" => matching(&format!(r"({MAIL_WORD}(\.{MAIL_WORD})*|{MAIL_QUOTED})@[^@]+"), is_mail_address),
        "hostname" => Box::new(is_hostname),
        "ipv4" => Box::new(|text| text.parse::<Ipv4Addr>().is_ok()),
        "ipv6" => Box::new(|text| text.parse::<Ipv6Addr>().is_ok()),
        "iri" => Box::new(|text| Iri::parse(text).is_ok()),
        "iri-reference" => Box::new(|text| IriRef::parse(text).is_ok()),
        "json-pointer" => grammar(POINTER),
        "regex" => Box::new(is_regex),
        "relative-json-pointer" => grammar(&format!(r"(0|[1-9]\d*)(#|{POINTER})")),
        "time" => matching(TIME, second_exists),
        "uri" => Box::new(|text| Uri::parse(text).is_ok()),
        "uri-reference" => Box::new(|text| UriRef::parse(text).is_ok()),
        "uri-template" => grammar(&uri_template()),
        "uuid" => grammar(UUID),
        _ => return None,
    })
}

fn grammar(pattern: &str) -> Check {
    matching(pattern, |_| true)
}

/// `also_holds` sees only a text that the whole pattern matches.
fn matching(pattern: &str, also_holds: fn(&str) -> bool) -> Check {
    let whole = Pattern::new(&format!("^(?:{pattern})$")).expect("the patterns in this file are valid");
    debug_assert!(!whole.can_backtrack(), "a long text must take linear time under {pattern}");
    Box::new(move |text| whole.is_match(text) && also_holds(text))
}

fn uri_template() -> String {
    let literal = format!(r#"[^\u0000- "<>%\\^`{{|}}\u007f]|{ESCAPED_BYTE}"#);
    let word = format!(r"(\w|{ESCAPED_BYTE})+");
    let variable = format!(r"{word}(\.{word})*(\*|:[1-9]\d{{0,3}})?");
    format!(r"({literal}|\{{[+#./;?&=,!@|]?{variable}(,{variable})*\}})*")
}

/// Digits that a pattern has matched.
fn number(digits: &str) -> i32 {
    digits.parse().unwrap_or_default()
}

fn day_exists(date: &str) -> bool {
    let (year, month, day) = (number(&date[..4]), number(&date[5..7]), number(&date[8..]));
    let is_leap_year = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    let days = match month {
        1 | 3 | 5 | 7 | 8 | 10 | 12 => 31,
        4 | 6 | 9 | 11 => 30,
        2 if is_leap_year => 29,
        2 => 28,
        _ => return false,
    };
    (1..=days).contains(&day)
}

/// A leap second comes only in the last minute of a day in UTC.
fn second_exists(time: &str) -> bool {
    let minutes = |clock: &str| number(&clock[..2]) * 60 + number(&clock[3..5]);
    let offset = match (time.split_once('+'), time.split_once('-')) {
        (Some((_, ahead)), _) => minutes(ahead),
        (_, Some((_, behind))) => -minutes(behind),
        _ => 0,
    };
    &time[6..8] != "60" || (minutes(time) - offset).rem_euclid(MINUTES_A_DAY) == MINUTES_A_DAY - 1
}

/// A pattern under the `u` flag, in which any punctuation may be escaped.
fn is_regex(text: &str) -> bool {
    let mut pattern = String::new();
    let mut is_escaped = false;
    for character in text.chars() {
        if is_escaped && !character.is_alphanumeric() {
            pattern += &format!("u{{{:x}}}", u32::from(character));
        } else {
            pattern.push(character);
        }
        is_escaped = character == '\\' && !is_escaped;
    }
    Pattern::new(&pattern).is_ok()
}

fn is_mail_address(text: &str) -> bool {
    let Some((mailbox, domain)) = text.rsplit_once('@') else { return false };
    let is_domain = match domain.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        Some(address) => match address.to_ascii_lowercase().strip_prefix("ipv6:") {
            Some(address) => address.parse::<Ipv6Addr>().is_ok(),
            None => address.parse::<Ipv4Addr>().is_ok(),
        },
        None => is_hostname(domain),
    };
    is_domain && mailbox.len() <= LONGEST_MAILBOX
}

fn is_hostname(text: &str) -> bool {
    text.len() <= LONGEST_HOSTNAME && text.split('.').all(is_label)
}

fn is_label(label: &str) -> bool {
    let is_plain = (1..=LONGEST_LABEL).contains(&label.len())
        && label.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
        && !label.starts_with('-')
        && !label.ends_with('-');
    // Hyphens in the third and fourth place mark an encoded label, and only Punycode is defined.
    let is_encoded = label.get(2..4) == Some("--");
    is_plain && (!is_encoded || label.starts_with("xn") && url::Url::parse(&format!("http://{label}")).is_ok())
}
