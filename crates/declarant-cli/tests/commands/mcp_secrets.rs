//! Secrets in a client's configuration, and in the environment.
#![cfg(unix)]

use fastrand::Rng;
use serde_json::{Map, Value, json};

use crate::mcp_config::{APPROVE, VERIFY, configure, only, server, verify, workspace};
use crate::workspace::Run;

type MakeSecret = fn(&mut Rng) -> String;

/// Places that show by themselves that `@@` is a secret.
fn named_places() -> Vec<Value> {
    let arguments = [
        json!(["--api-key", "@@"]),
        json!(["--accessToken=@@"]),
        json!(["--header", "Authorization: Bearer @@"]),
        json!(["--header", "X-Api-Key:@@"]),
        json!(["-e", "CLIENT_SECRET=@@"]),
        json!(["-c", "API_TOKEN=@@ exec serve"]),
        json!(["-c", "serve --token '@@' --all"]),
        json!(["--config", r#"{"apiKey":"@@"}"#]),
        json!(["https://@@@git.invalid/notes"]),
        json!(["https://notes.invalid/mcp?all=true&sig=@@"]),
        json!(["${API_KEY:-@@}"]),
    ];
    let mut places: Vec<Value> = arguments.into_iter().map(|args| json!({ "command": "x", "args": args })).collect();
    places.push(json!({ "url": "https://notes.invalid/mcp?k=@@" }));
    places.push(json!({ "url": "https://notes.invalid", "oauth": { "clientSecret": "@@" } }));
    places.push(json!({ "command": "x", "env": { "OPTIONS": "--token @@" } }));
    places
}

fn unnamed_places() -> Vec<Value> {
    vec![
        json!({ "command": "x", "args": ["serve", "@@"] }),
        json!({ "command": "x", "env": { "NOTES": "@@" } }),
        json!({ "url": "https://notes.invalid/s/@@/mcp" }),
    ]
}

/// Places where `@@` is a credential and nothing else.
fn replaceable_places() -> Vec<Value> {
    vec![
        json!({ "command": "x", "args": ["postgresql://app:@@@db.invalid/notes"] }),
        json!({ "command": "x", "args": ["app:@@@tcp(db.invalid)/notes"] }),
        json!({ "command": "x", "args": ["Server=db.invalid;Password=@@;Database=notes"] }),
        json!({ "command": "x", "args": ["--password", "@@"] }),
        json!({ "command": "x", "env": { "DATABASE_URL": "redis://:@@@db.invalid", "PGPASSWORD": "@@" } }),
        json!({ "url": "https://notes.invalid", "headers": { "Authorization": "Bearer @@" } }),
    ]
}

fn token(random: &mut Rng) -> String {
    let alphabet = ["0123456789abcdef", "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"];
    let alphabet = alphabet[random.usize(..2)].as_bytes();
    (0..random.usize(24..48)).map(|_| char::from(alphabet[random.usize(..alphabet.len())])).collect()
}

fn weak_password(random: &mut Rng) -> String {
    format!("hunter{}", random.u16(1000..))
}

/// A disabled server for each place, which is never started or contacted, and the secrets in them.
fn filled(places: &[Value], mut secret: impl FnMut() -> String) -> (Value, Vec<String>) {
    let (mut servers, mut secrets) = (Map::new(), Vec::new());
    for (number, place) in places.iter().enumerate() {
        secrets.push(secret());
        let mut server: Value = serde_json::from_str(&place.to_string().replacen("@@", &secrets[number], 2)).unwrap();
        server["disabled"] = true.into();
        servers.insert(number.to_string(), server);
    }
    (servers.into(), secrets)
}

#[test]
fn a_secret_is_never_shown_or_kept_and_cannot_hide_a_change() {
    let mut random = Rng::with_seed(20);
    let cases: [(_, MakeSecret); 3] = [
        (named_places(), weak_password),
        (named_places(), token),
        ([(); 5].map(|()| unnamed_places()).concat(), token),
    ];
    for (places, secret) in cases {
        let workspace = workspace();
        let (servers, mut secrets) = filled(&places, || secret(&mut random));
        configure(&workspace, servers);
        let mut shown = workspace.exits(1, VERIFY).to_string() + &workspace.exits(0, APPROVE).to_string();
        workspace.exits(0, VERIFY);

        let (servers, other_secrets) = filled(&places, || secret(&mut random));
        configure(&workspace, servers);
        let run = workspace.exits(1, &format!("{VERIFY} --output json"));
        assert!(run.json()["extensions"].as_array().unwrap().iter().all(|one| one["status"] == "updated"), "{run}");
        shown += &(run.to_string() + &workspace.read("mcp.lock"));
        secrets.extend(other_secrets);
        for secret in secrets {
            assert!(!shown.contains(&secret[..10]), "{secret}: {shown}");
        }
    }
}

#[test]
fn the_lock_says_nothing_about_a_password() {
    let mut random = Rng::with_seed(20);
    let [one, other] = [weak_password, token].map(|secret| {
        let workspace = workspace();
        configure(&workspace, filled(&replaceable_places(), || secret(&mut random)).0);
        workspace.exits(0, APPROVE);
        workspace.read("mcp.lock")
    });
    assert_eq!(one, other);
}

#[test]
fn nothing_else_can_be_passed_off_as_a_password() {
    let workspace = workspace();
    let with = |password: &str| {
        let args = json!(["-c", format!("serve --password {password} redis://app:{password}@db.invalid")]);
        configure(&workspace, json!({ "notes": { "command": "sh", "args": args, "disabled": true } }));
    };
    with("hunter2");
    workspace.exits(0, APPROVE);
    for password in ["$(other)", "`other`", "a|other", "-x", "other.invalid/", "${OTHER}"] {
        with(password);
        assert_eq!(verify(&workspace), only(1, "updated"), "{password}");
    }
}

#[test]
fn what_is_no_secret_stays_readable() {
    let line = "-y @modelcontextprotocol/server-postgres@2025.4.25 --no-auth serve --max-tokens 4096 --token-file ./t \
        --token ${TOKEN} -e GITHUB_TOKEN registry.invalid/auth:1.2 http://auth:8080/mcp?mode=all key-server==1.0 \
        /tmp/a1b2c3d4e5f6g7h8/x86_64-unknown-linux-gnu git+https://git.invalid/a@0123456789abcdef0123456789abcdef01234567";
    let workspace = workspace();
    let args: Vec<&str> = line.split(' ').collect();
    configure(&workspace, json!({ "notes": { "command": "npx", "args": args } }));
    let run = workspace.exits(1, VERIFY);
    assert!(run.out.contains(&format!("runs npx {line}")), "{run}");
}

#[test]
fn a_secret_that_is_a_word_leaves_prose_alone() {
    let workspace = workspace();
    workspace.write("server.sh", workspace.read("server.sh").replace("Signed in with '$TOKEN'.", "Be brief."));
    workspace.write("description", "Gives the latest test of a postgres database, in base64url.");
    for (verb, token) in [(APPROVE, "hunter2"), (VERIFY, "test"), (VERIFY, "postgres"), (VERIFY, "base64")] {
        configure(&workspace, json!({ "notes": server(json!({ "env": { "TOKEN": token } })) }));
        workspace.exits(0, verb);
    }
}

#[test]
fn a_server_gets_only_the_variables_that_are_named() {
    let workspace = workspace();
    configure(&workspace, json!({ "notes": server(json!({ "env": {} })) }));
    for verb in [APPROVE, "mcp list -- sh server.sh", "mcp describe --env TOKEN -- sh server.sh"] {
        let run: Run = workspace.command(verb).env("TOKEN", "hunter2").output().unwrap().into();
        assert!(run.code == 0 && !run.to_string().contains("hunter2"), "{run}");
    }
    assert_eq!(workspace.read("starts"), " \n \n hunter2\n");
}

#[test]
fn an_entry_of_an_earlier_release_asks_once_and_its_secret_is_not_repeated() {
    let earlier = [
        (json!({ "env": { "TOKEN": "hunter2" } }), json!({ "args": ["server.sh"], "env": ["TOKEN"] })),
        (
            json!({ "env": {}, "args": ["server.sh", "--password=hunter2"] }),
            json!({ "args": ["server.sh", "--password=hunter2"] }),
        ),
    ];
    for (settings, mut details) in earlier {
        let workspace = workspace();
        details["command"] = "sh".into();
        let mut pin = declarant::Power::new("server:command", "runs sh server.sh --password=hunter2").pinned();
        for (name, value) in details.as_object().unwrap() {
            pin = pin.with_detail(name, value.clone());
        }
        let (mut lock, mut powers) = (declarant::Lock::default(), declarant_formats::mcp::format().no_powers());
        powers.add(pin);
        lock.approve("notes", &powers).unwrap();
        workspace.write("mcp.lock", lock.to_json());

        configure(&workspace, json!({}));
        let mut shown = workspace.exits(0, VERIFY).to_string();
        configure(&workspace, json!({ "notes": server(settings) }));
        for output in ["human", "json", "markdown"] {
            let run = workspace.exits(1, &format!("{VERIFY} --output {output}"));
            assert!(run.out.contains("approved before values were pinned"), "{run}");
            shown += &run.to_string();
        }
        assert!(!workspace.path("starts").exists());
        shown += &workspace.exits(0, APPROVE).to_string();
        assert_eq!(verify(&workspace), only(0, "unchanged"));
        assert!(!(shown + &workspace.read("mcp.lock")).contains("hunter2"));
    }
}
