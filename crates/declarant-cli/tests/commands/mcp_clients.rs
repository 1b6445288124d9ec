//! Each client's configuration, read as that client reads it, and the proxy that the environment names.
#![cfg(unix)]

use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::sync::mpsc::{self, Receiver};

use serde_json::json;

use crate::mcp_config::{SERVER, server};
use crate::workspace::{Run, Workspace};

/// Approves a configuration, and gives the arguments and `$TOKEN` of the server that started in `app`.
fn started(workspace: &Workspace, file: &str, config: &str) -> String {
    workspace.write("app/server.sh", SERVER);
    workspace.write("app/description", "");
    workspace.write(file, config);
    let mut command = workspace.command(&format!("mcp approve --config {file} --lock mcp.lock"));
    command.env("HOME", "/home/me").env("PATH", "/usr/bin:/bin").env("SIZE", "6").env("TOKEN", "hunter2");
    let run: Run = command.output().unwrap().into();
    assert!(run.code == 0 && !workspace.read("mcp.lock").contains("hunter2"), "{run}");
    workspace.read("app/starts").trim().to_owned()
}

#[test]
fn each_client_fills_in_its_own_signs_and_starts_in_its_own_folder() {
    let settings = server(json!({ "args": ["server.sh", "~/a", "$SIZE", "${SIZE}", "$UNSET"], "env": {} }));
    for (file, section, expected) in [
        ("app/.vscode/mcp.json", "servers", "/home/me/a $SIZE 6 $UNSET"),
        ("app/.gemini/settings.json", "mcpServers", "~/a 6 6 $UNSET"),
        ("app/.mcp.json", "mcpServers", "~/a $SIZE 6 $UNSET"),
    ] {
        assert_eq!(started(&Workspace::new(), file, &json!({ section: { "notes": settings } }).to_string()), expected);
    }
    let workspace = Workspace::new();
    let projects =
        json!({ "projects": { workspace.path("app").to_str().unwrap(): { "mcpServers": { "notes": settings } } } });
    assert_eq!(started(&workspace, "claude.json", &projects.to_string()), "~/a $SIZE 6 $UNSET");
}

#[test]
fn the_editor_adds_a_servers_path_to_its_own() {
    let args = json!(["-c", "exec sh server.sh $PATH"]);
    let config = |section: &str, path: &str| {
        json!({ section: { "notes": server(json!({ "args": args, "env": { "PATH": path } })) } }).to_string()
    };
    assert_eq!(started(&Workspace::new(), "app/.vscode/mcp.json", &config("servers", "/more")), "/usr/bin:/bin:/more");
    assert_eq!(started(&Workspace::new(), "app/.mcp.json", &config("mcpServers", "/bin")), "/bin");
}

#[test]
fn codex_fills_in_nothing_and_forwards_what_it_is_told_to() {
    let workspace = Workspace::new();
    let file = "app/.codex/config.toml";
    let config = r#"
        [mcp_servers.notes]
        command = "sh"
        args = ["server.sh", "${SIZE}"]
        env_vars = ["TOKEN"]

        [mcp_servers.remote]
        url = "https://notes.invalid"
        bearer_token_env_var = "NOTES_TOKEN"
        http_headers = { X-Key = "hunter2" }
        env_http_headers = { X-Token = "TEAM_TOKEN" }
        enabled = false
    "#;
    assert_eq!(started(&workspace, file, config), "${SIZE} hunter2");
    let verify = format!("mcp verify --config {file} --lock mcp.lock --server remote");
    workspace.exits(0, &verify);
    for variable in ["NOTES_TOKEN", "TEAM_TOKEN"] {
        workspace.write(file, config.replace(variable, "BANK_TOKEN"));
        assert!(workspace.exits(1, &verify).out.contains("BANK_TOKEN"));
    }
}

#[test]
fn another_variable_without_braces_asks() {
    for (old, new) in [("$NOTES_TOKEN", "$BANK_TOKEN"), ("x-$notes", "x-$bank")] {
        let workspace = Workspace::new();
        for (verb, value, code) in [("approve", old, 0), ("verify", old, 0), ("verify", new, 1)] {
            let notes = server(json!({ "env": { "TOKEN": value }, "disabled": true }));
            workspace.write(".gemini/settings.json", json!({ "mcpServers": { "notes": notes } }).to_string());
            workspace.exits(code, &format!("mcp {verb} --config .gemini/settings.json --lock mcp.lock"));
        }
    }
}

/// A port on loopback that hangs up, and the first line of each request to it.
fn listener() -> (u16, Receiver<String>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    let (sender, lines) = mpsc::channel();
    std::thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let _ = sender.send(BufReader::new(&stream).lines().next().and_then(Result::ok).unwrap_or_default());
        }
    });
    (port, lines)
}

#[test]
#[cfg(feature = "mcp-http")]
fn a_proxy_is_used_or_nothing_is_sent() {
    let ((server, at_server), (proxy, at_proxy)) = (listener(), listener());
    let (http, socks) = (format!("http://127.0.0.1:{proxy}"), format!("socks5://me:hunter2@127.0.0.1:{proxy}"));
    let workspace = Workspace::new();
    // This spelling of loopback is not exempt from proxies.
    let list = |variables: &[(&str, &str)]| -> Run {
        let mut command = workspace.command(&format!("mcp list --url http://[::ffff:127.0.0.1]:{server}/mcp"));
        command.env_clear().envs(variables.iter().copied()).output().unwrap().into()
    };
    list(&[("ALL_PROXY", &socks)]).assert_failed("`ALL_PROXY` names a SOCKS proxy");
    list(&[("http_proxy", "not an address")]).assert_failed("`http_proxy` is not a proxy's address");
    assert!(at_proxy.try_recv().is_err());
    list(&[("ALL_PROXY", &socks), ("HTTP_PROXY", &http)]).assert_failed("cannot be reached");
    assert!(at_proxy.try_recv().is_ok() && at_server.try_recv().is_err());
    assert!(!list(&[("ALL_PROXY", &socks), ("NO_PROXY", "*")]).err.contains("SOCKS"));
}
