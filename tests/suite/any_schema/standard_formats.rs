//! The standard names of `format`, against the `jsonschema` crate.

use declarant::Mode;
use fastrand::Rng;
use serde_json::json;

use crate::support::from_schema;

const SAMPLES: [(&str, &[&str]); 16] = [
    ("date", &["2024-02-29", "1900-02-28", "2000-12-31", "2026-04-30"]),
    ("date-time", &["2024-02-29T23:59:60Z", "1999-12-31t15:59:60.12-08:00"]),
    ("duration", &["P1Y2M3DT4H5M6S", "P4W", "PT1M", "P1M2D"]),
    ("email", &["first.last+tag@mail.example.com", r#""a b\"c"@[127.0.0.1]"#, "a@[IPv6:::1]"]),
    ("hostname", &["a-b.example.com", "ab-c"]),
    ("ipv4", &["192.168.0.1"]),
    ("ipv6", &["::ffff:10.0.0.1", "1:2:3:4:5:6:7:8"]),
    ("iri", &["https://é.example/ü?ß#ö"]),
    ("iri-reference", &["../é?a#b"]),
    ("json-pointer", &["/a~0b/~1/0", ""]),
    ("relative-json-pointer", &["0#", "10/a~0"]),
    ("time", &["23:59:60Z", "01:29:60+01:30", "12:00:00.5-23:59"]),
    ("uri", &["https://user@example.com:80/a%20b?c#d", "urn:a:b", "http://[::1]/"]),
    ("uri-reference", &["//example.com/a", "a/b:c?d#e"]),
    ("uri-template", &["https://a/{+b.c,d:1234}/%41{?e*}"]),
    ("uuid", &["2eb8aa08-AA98-11ea-b4aa-73b441d16380"]),
];

/// A sample with up to two characters added, dropped or replaced.
fn near(samples: &[&str], random: &mut Rng) -> String {
    let others: Vec<char> = "0123456 9aFgTZWDMHS-+.:/~#%@\"\\{}[],*_|<é😀\n\t".chars().collect();
    let mut text: Vec<char> = samples[random.usize(..samples.len())].chars().collect();
    for _ in 0..random.usize(..3) {
        let start = random.usize(..=text.len());
        let end = text.len().min(start + random.usize(..2));
        text.splice(start..end, random.bool().then(|| others[random.usize(..others.len())]));
    }
    text.into_iter().collect()
}

/// Gives how many of the texts are valid.
fn compare(name: &str, texts: impl IntoIterator<Item = String>) -> usize {
    let schema = json!({ "format": name });
    let (format, oracle) = (from_schema(&schema), jsonschema::options().should_validate_formats(true).build(&schema));
    assert_eq!(format.unsupplied(), [""; 0]);
    let mut valid = 0;
    for text in texts.into_iter().map(|text| json!(text)) {
        let is_valid = format.check(text.to_string(), Mode::Strict).is_valid();
        assert_eq!(is_valid, oracle.as_ref().unwrap().is_valid(&text), "{name}: {text}");
        valid += usize::from(is_valid);
    }
    valid
}

#[test]
fn texts_near_valid_ones_get_the_verdicts_of_jsonschema() {
    let mut random = Rng::with_seed(21);
    for (name, samples) in SAMPLES {
        let valid = compare(name, (0..1000).map(|_| near(samples, &mut random)));
        assert!((100..1000).contains(&valid), "too one-sided: {valid} of {name}");
    }
    let patterns = [r"^(?<a>x)\k<a>$", r"\p{L}+", "(?<!a)b", r"a\-b", r"\#", "(", "[b-a]", "a**"];
    assert_eq!(compare("regex", patterns.map(str::to_owned)), 5);
    assert_eq!(compare("hostname", ["xn--bcher-kva.example", "xn--x", "ab--c"].map(str::to_owned)), 1);
}

#[test]
fn a_host_may_replace_one_and_must_supply_any_other() {
    let format = from_schema(&json!({ "format": "date" })).with_value_rule("date", |_| Ok(()));
    assert!(format.check(r#""yesterday""#, Mode::Strict).is_valid());
    assert_eq!(from_schema(&json!({ "format": "shoe-size" })).unsupplied(), ["shoe-size"]);
}
