//! The flags of every verb that talks to a server.

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use declarant_formats::mcp::ListOptions;
use serde_json::{Map, Value};
use signal_hook::consts::signal;

use crate::consent::ApproveCommand;

#[derive(clap::Args)]
pub struct Asking {
    /// How long a server may take, from its start to the last page
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u64).range(1..))]
    #[arg(default_value_t = ListOptions::default().time_limit.as_secs())]
    timeout: u64,
    /// How many pages of one list to ask for at most
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    #[arg(default_value_t = ListOptions::default().page_limit)]
    max_pages: u32,
    /// The capabilities to claim, as your own client does [default: roots, sampling, elicitation and MCP Apps]
    #[arg(long, value_name = "JSON", value_parser = json_object)]
    capabilities: Option<Map<String, Value>>,
    /// Open with `initialize` at once, as clients before revision 2026-07-28 do
    #[arg(long)]
    no_discover: bool,
}

impl Asking {
    /// From here on, Ctrl-C ends the servers first.
    pub fn start(&self) -> io::Result<ListOptions> {
        let mut options = ListOptions::default();
        options.time_limit = Duration::from_secs(self.timeout);
        options.page_limit = self.max_pages;
        options.skips_discovery = self.no_discover;
        if let Some(capabilities) = &self.capabilities {
            options.capabilities.clone_from(capabilities);
        }
        cancel_on_signals(&options.cancel)?;
        Ok(options)
    }

    /// Adds the flags that were given, since a server may answer otherwise without them.
    pub fn repeat_in(&self, command: &mut ApproveCommand) {
        let usual = ListOptions::default();
        if self.timeout != usual.time_limit.as_secs() {
            command.add("--timeout", &self.timeout.to_string());
        }
        if self.max_pages != usual.page_limit {
            command.add("--max-pages", &self.max_pages.to_string());
        }
        if let Some(capabilities) = &self.capabilities {
            command.add("--capabilities", &Value::from(capabilities.clone()).to_string());
        }
        command.add_switch("--no-discover", self.no_discover);
    }
}

fn json_object(text: &str) -> serde_json::Result<Map<String, Value>> {
    serde_json::from_str(text)
}

/// A server has a process group of its own, so a signal to ours would leave it running.
fn cancel_on_signals(cancel: &Arc<AtomicBool>) -> io::Result<()> {
    let signals = [
        signal::SIGINT,
        signal::SIGTERM,
        #[cfg(unix)]
        signal::SIGHUP,
    ];
    for signal in signals {
        // A second signal ends us at once.
        signal_hook::flag::register_conditional_default(signal, Arc::clone(cancel))?;
        signal_hook::flag::register(signal, Arc::clone(cancel))?;
    }
    Ok(())
}
