//! Listing the tools of a stdio server. Each server here is a few lines of `sh`.
#![cfg(all(feature = "mcp", unix))]

use std::io::Read;
use std::process::Command;
use std::sync::atomic::Ordering;
use std::time::Duration;

use declarant_formats::mcp::{ListError, ListErrorKind, ListOptions, list_tools};
use serde_json::{Value, json};

/// `expect TEXT` reads a message that must hold the text; `answer` and `refuse` reply to it.
const WORDS: &str = r#"
expect() {
    read -r line || exit 0
    case "$line" in *"$1"*) ;; *) echo "wanted $1 in $line" >&2; exit 9 ;; esac
    case "$line" in *'"method"'*) id=${line#*'"id":'}; id=${id%%[,\}]*} ;; esac
}
answer() { printf '{"jsonrpc":"2.0","id":%s,"result":%s}\n' "$id" "$1"; }
refuse() { printf '{"jsonrpc":"2.0","id":%s,"error":{"code":-32601,"message":"%s"}}\n' "$id" "$1"; }
greet() { expect '"initialize"'; answer '{"capabilities":{"tools":{}}}'; expect notifications/initialized; }
"#;

fn list_with(script: &str, options: &ListOptions) -> Result<Value, ListError> {
    let mut command = Command::new("sh");
    command.arg("-c").arg(format!("{WORDS}{script}"));
    list_tools(command, options)
}

fn list(script: &str) -> Result<Value, ListError> {
    list_with(script, &ListOptions::default())
}

#[test]
fn pages_are_joined_with_their_unknown_keys_and_the_strictest_cache_terms() {
    let script = r#"greet
        expect tools/list; answer '{"tools":[{"name":"a","mine":1}],"nextCursor":"","ttlMs":9,"cacheScope":"public"}'
        expect '"cursor":""'; answer '{"tools":[{"name":"b"}],"nextCursor":null,"ttlMs":2,"cacheScope":"private","x":1}'"#;
    let tools = json!([{ "name": "a", "mine": 1 }, { "name": "b" }]);
    assert_eq!(list(script), Ok(json!({ "tools": tools, "ttlMs": 2, "cacheScope": "private", "x": 1 })));
}

#[test]
fn a_server_without_a_handshake_gets_the_revision_in_each_request() {
    let script = r#"expect '"initialize"'; refuse 'no such method'
        expect '"io.modelcontextprotocol/protocolVersion":"2026-07-28"'; answer '{"tools":[],"resultType":"complete"}'"#;
    assert_eq!(list(script), Ok(json!({ "tools": [], "resultType": "complete" })));
}

#[test]
fn banners_notices_and_the_servers_own_requests_do_not_get_in_the_way() {
    let script = r#"echo '[info] ready'; greet; expect tools/list
        echo '{"jsonrpc":"2.0","method":"notifications/message"}'
        echo '{"jsonrpc":"2.0","id":77,"result":{"tools":[{"name":"unasked"}]}}'
        echo "{\"jsonrpc\":\"2.0\",\"id\":$id,\"method\":\"ping\"}"; expect '"result":{}'
        echo '{"jsonrpc":"2.0","id":"r","method":"roots/list"}'; expect -32601
        printf '\357\273\277{"jsonrpc":"2.0","id":%s,"result":{"tools":[]}}\r\n' "$id""#;
    assert_eq!(list(script), Ok(json!({ "tools": [] })));
}

#[test]
fn a_change_between_pages_starts_the_list_again() {
    let script = r#"greet
        expect tools/list; answer '{"tools":[{"name":"old"}],"nextCursor":"2"}'
        echo '{"jsonrpc":"2.0","method":"notifications/tools/list_changed"}'
        expect cursor; answer '{"tools":[]}'
        expect '"params":{}'; answer '{"tools":[{"name":"new"}]}'"#;
    assert_eq!(list(script), Ok(json!({ "tools": [{ "name": "new" }] })));
}

#[test]
fn only_a_server_that_never_offered_tools_may_refuse_to_list_them() {
    let toolless = r#"expect initialize; answer '{"capabilities":{}}'; expect initialized; expect list; refuse no"#;
    assert_eq!(list(toolless), Ok(json!({ "tools": [] })));
    assert_eq!(list("greet; expect list; refuse no").unwrap_err().message, "the server refused `tools/list`: `no`");
}

#[test]
fn a_page_that_could_hide_a_tool_is_refused() {
    for page in [
        r#"{"tools":[],"tools":[{}]}"#,
        r#"{"tools":[],"nextcursor":"2"}"#,
        r#"{"tools":[],"nextCursor":2}"#,
        r#"{"tools":[],"resultType":"input_required"}"#,
        r#"{"tools":{}}"#,
        r#"{"tools":[}"#,
        "7",
    ] {
        let error = list(&format!("greet; expect list; answer '{page}'")).unwrap_err();
        assert_eq!(error.kind, ListErrorKind::Malformed, "{page}: {error}");
    }
}

#[test]
fn an_early_end_is_told_with_the_status_and_the_log() {
    let error = list(r"printf 'no \033[31mkey\n' >&2; exit 3").unwrap_err();
    assert_eq!(error.message, "the server ended before it answered `initialize` (exit status: 3)");
    assert_eq!(error.log, [r"no \u{1b}[31mkey"]);

    let folder = tempfile::tempdir().unwrap();
    let absent = list_tools(Command::new(folder.path().join("absent")), &ListOptions::default());
    assert_eq!(absent.unwrap_err().kind, ListErrorKind::NotStarted);
}

#[test]
fn each_limit_ends_the_listing() {
    let endless = r#"greet; while expect list; do answer '{"tools":[],"nextCursor":"again"}'; done"#;
    assert_eq!(list(endless).unwrap_err().kind, ListErrorKind::PageLimit);
    assert_eq!(list("exec cat /dev/zero").unwrap_err().kind, ListErrorKind::SizeLimit);

    let mut options = ListOptions::default();
    options.time_limit = Duration::from_millis(50);
    assert_eq!(list_with("cat >/dev/null", &options).unwrap_err().kind, ListErrorKind::TimeLimit);
    options.cancel.store(true, Ordering::Relaxed);
    assert_eq!(list_with("cat >/dev/null", &options).unwrap_err().kind, ListErrorKind::Cancelled);
}

#[test]
fn a_stubborn_server_is_ended_with_what_it_started() {
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("alive");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let script = format!(
        r#"trap '' TERM; exec 3>'{}'; (sleep 20; echo survived >&3) &
        greet; expect list; answer '{{"tools":[]}}'; wait"#,
        pipe.display()
    );
    // The pipe ends once no process holds it.
    let watcher = std::thread::spawn(move || {
        let mut written = String::new();
        std::fs::File::open(pipe).and_then(|mut pipe| pipe.read_to_string(&mut written)).map(|_| written)
    });
    assert_eq!(list(&script), Ok(json!({ "tools": [] })));
    assert_eq!(watcher.join().unwrap().unwrap(), "");
}
