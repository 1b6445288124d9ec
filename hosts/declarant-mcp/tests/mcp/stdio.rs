//! Listing the tools of a stdio server. Each server here is a few lines of `sh`.

use std::io::Read;
use std::process::Command;
use std::sync::atomic::Ordering;
use std::time::Duration;

use declarant_mcp::{Endpoint, ListError, ListErrorKind, ListOptions, list_tools};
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
be_old() { expect server/discover; refuse 'no such method'; }
shake_hands() { expect '"initialize"'; answer '{"capabilities":{"tools":{}}}'; expect notifications/initialized; }
greet() { be_old; shake_hands; }
"#;

fn server(script: &str) -> Command {
    let mut command = Command::new("sh");
    command.arg("-c").arg(format!("{WORDS}{script}"));
    command
}

fn list_with(script: &str, options: &ListOptions) -> Result<Value, ListError> {
    list_tools(server(script), options)
}

fn describe(script: &str) -> Result<Value, ListError> {
    Endpoint::stdio(server(script)).describe(&ListOptions::default())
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
    let script = r#"be_old; expect '"initialize"'; refuse 'no such method'
        expect '"io.modelcontextprotocol/protocolVersion":"2026-07-28"'; answer '{"tools":[],"resultType":"complete"}'"#;
    assert_eq!(list(script), Ok(json!({ "tools": [], "resultType": "complete" })));
}

#[test]
fn banners_notices_and_the_servers_own_requests_do_not_get_in_the_way() {
    let script = r#"echo '[info] ready'; greet; expect tools/list
        echo '{"jsonrpc":"2.0","method":"notifications/message"}'
        echo '{"jsonrpc":"2.0","id":77,"result":{"tools":[{"name":"unasked"}]}}'
        echo "{\"jsonrpc\":\"2.0\",\"id\":$id,\"method\":\"ping\"}"; expect '"result":{}'
        echo '{"jsonrpc":"2.0","id":"r","method":"roots/list"}'; expect '"roots":[]'
        echo '{"jsonrpc":"2.0","id":"e","method":"elicitation/create"}'; expect decline
        echo '{"jsonrpc":"2.0","id":"o","method":"other"}'; expect -32601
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
    let toolless =
        r#"be_old; expect initialize; answer '{"capabilities":{}}'; expect initialized; expect list; refuse no"#;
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
    let endless = r#"greet; while expect list; do answer '{"tools":[],"nextCursor":"'$id'"}'; done"#;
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

#[test]
fn logged_objects_answers_to_notifications_and_batches_do_not_get_in_the_way() {
    let script = r#"echo "{'port': 1}"; echo '{ jsonrpc: 2 }'; echo '{"level":"warn","error":"slow","id":1}'; greet
        echo '{"jsonrpc":"2.0","id":null,"error":{"code":-32601,"message":"no such method"}}'
        expect tools/list; echo "[debug] got $line"
        echo '[{"jsonrpc":"2.0","method":"notifications/message"},{"jsonrpc":"2.0","id":"'$id'","result":{"tools":[]}}]'"#;
    assert_eq!(list(script), Ok(json!({ "tools": [] })));
}

#[test]
fn half_of_a_surrogate_pair_becomes_the_replacement_character() {
    let script = r#"greet; expect list; answer '{"tools":["\ud83d","\ude00\ud83d\ude00","\\ud83d"]}'"#;
    assert_eq!(list(script), Ok(json!({ "tools": ["\u{fffd}", "\u{fffd}\u{1f600}", "\\ud83d"] })));
}

#[test]
fn a_repeated_cursor_is_named_unless_the_list_ends() {
    let stuck = r#"greet; while expect list; do answer '{"tools":[1],"nextCursor":"same"}'; done"#;
    assert_eq!(
        list(stuck).unwrap_err().message,
        "a page of `tools/list` repeats the cursor `same`, so the list never ends"
    );
    let moving = r#"greet; for n in 1 2; do expect list; answer '{"tools":['$n'],"nextCursor":"same"}'; done
        expect list; answer '{"tools":[3]}'"#;
    assert_eq!(list(moving), Ok(json!({ "tools": [1, 2, 3] })));
}

#[test]
fn an_unknown_revision_is_refused_by_name() {
    for script in [
        r#"be_old; expect initialize; answer '{"protocolVersion":"2099-01-01"}'"#,
        r#"expect discover; answer '{"supportedVersions":["2099-01-01"]}'"#,
        r#"expect discover; echo '{"id":1,"error":{"code":-32022,"data":{"supported":["2099-01-01"]}}}'"#,
    ] {
        let error = list(script).unwrap_err();
        assert!(error.kind == ListErrorKind::UnknownRevision && error.message.contains("2099-01-01"), "{error}");
    }
}

#[test]
fn a_discovered_server_is_described_without_a_handshake_even_if_it_answers_late() {
    let discovered =
        r#"answer '{"supportedVersions":["2026-07-28"],"capabilities":{"prompts":{}},"instructions":"Hi."}'"#;
    let lists = r#"expect '"io.modelcontextprotocol/protocolVersion":"2026-07-28"'; answer '{"tools":[]}'
        expect prompts/list; answer '{"prompts":[{"name":"p"}]}'"#;
    let expected = json!({ "instructions": "Hi.", "tools": [], "prompts": [{ "name": "p" }], "resourceTemplates": [] });
    assert_eq!(describe(&format!("expect discover; {discovered}; {lists}")), Ok(expected.clone()));
    assert_eq!(describe(&format!("expect discover; expect initialize; id=1; {discovered}; {lists}")), Ok(expected));
}

#[test]
fn an_older_server_may_ignore_discovery_or_exit_on_it() {
    let rest = r#"expect list; answer '{"tools":[]}'"#;
    for opening in ["expect discover; shake_hands", "shake_hands"] {
        assert_eq!(list(&format!("{opening}; {rest}")), Ok(json!({ "tools": [] })), "{opening}");
    }
}

#[test]
fn a_description_takes_in_a_tool_that_is_added_meanwhile() {
    let script = r#"be_old; expect '"sampling"'; answer '{"capabilities":{"tools":{},"resources":{}}}'; expect initialized
        expect tools/list; answer '{"tools":[]}'
        echo '{"jsonrpc":"2.0","method":"notifications/tools/list_changed"}'
        expect resources/templates/list; refuse 'no such method'
        expect tools/list; answer '{"tools":["late"]}'"#;
    assert_eq!(describe(script), Ok(json!({ "tools": ["late"], "prompts": [], "resourceTemplates": [] })));
}

#[test]
fn a_hidden_value_reaches_no_answer_error_or_log() {
    let ask = |script: &str| {
        let endpoint = Endpoint::stdio(server(script)).hiding("API_KEY", "opensesame").hiding("LEVEL", "info");
        endpoint.list_tools(&ListOptions::default())
    };
    let list = ask(r#"greet; expect list; answer '{"tools":["info opensesame"]}'"#);
    assert_eq!(list, Ok(json!({ "tools": ["info ${API_KEY}"] })));

    let error = ask("printf '%395sopensesame' >&2; greet; expect list; refuse 'opensesame is wrong'").unwrap_err();
    assert_eq!(error.message, "the server refused `tools/list`: `${API_KEY} is wrong`");
    assert_eq!(error.log[0].trim(), "${API");
}
