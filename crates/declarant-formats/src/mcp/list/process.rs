//! The server's process. Each pipe has a thread, so that no read or write can outlast a limit.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use declarant::limits;
use declarant::text::visible;
use serde_json::Value;

/// How long a server has to end after its input is closed, and again after `SIGTERM`.
const GRACE: Duration = Duration::from_secs(1);
const POLL: Duration = Duration::from_millis(10);
const LOG_LINES: usize = 10;
const LOG_LINE_BYTES: usize = 400;

pub(super) struct ServerProcess {
    /// `None` once it has been ended.
    child: Option<Child>,
    input: Option<Sender<String>>,
    output: Receiver<Heard>,
    log: Log,
    logger: JoinHandle<()>,
}

pub(super) enum Heard {
    Message(Vec<u8>),
    Nothing,
    End,
    TooMuch,
}

/// The last lines of standard error, and of standard output that were no messages.
#[derive(Clone, Default)]
struct Log(Arc<Mutex<VecDeque<String>>>);

impl ServerProcess {
    pub(super) fn start(mut command: Command) -> io::Result<Self> {
        // A launcher such as `npx` starts the real server, which must end with it.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((mut stdin, stdout), stderr) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;

        let ((input, unwritten), (heard, output)) = (mpsc::channel::<String>(), mpsc::sync_channel(64));
        let log = Log::default();
        let (strays, errors) = (log.clone(), log.clone());
        thread::spawn(move || unwritten.iter().try_for_each(|line| stdin.write_all(line.as_bytes())));
        thread::spawn(move || read_messages(stdout, &heard, &strays));
        let logger = thread::spawn(move || errors.follow(stderr));
        Ok(Self { child: Some(child), input: Some(input), output, log, logger })
    }

    /// A server that no longer reads is found out by its silence or its end.
    pub(super) fn send(&self, message: &Value) {
        if let Some(input) = &self.input {
            let _ = input.send(format!("{message}\n"));
        }
    }

    /// Waits a moment for the next message.
    pub(super) fn listen(&self) -> Heard {
        self.output.recv_timeout(POLL).unwrap_or_else(|error| match error {
            RecvTimeoutError::Timeout => Heard::Nothing,
            RecvTimeoutError::Disconnected => Heard::End,
        })
    }

    /// Closes the server's input, and ends it by force if that is not enough.
    pub(super) fn end(&mut self) -> Option<ExitStatus> {
        self.input = None;
        let mut child = self.child.take()?;
        end_gracefully(&mut child);
        // It fails only for a child that has ended.
        let _ = child.kill();
        child.wait().ok()
    }

    pub(super) fn log(&self) -> Vec<String> {
        within_grace(|| self.logger.is_finished());
        self.log.0.lock().map(|lines| lines.iter().cloned().collect()).unwrap_or_default()
    }
}

impl Drop for ServerProcess {
    fn drop(&mut self) {
        self.end();
    }
}

impl Log {
    fn add(&self, line: &[u8]) {
        let text = String::from_utf8_lossy(&line[..line.len().min(LOG_LINE_BYTES)]);
        if let (Ok(mut lines), false) = (self.0.lock(), text.trim().is_empty()) {
            lines.push_back(visible(text.trim_end()).into_owned());
            if lines.len() > LOG_LINES {
                lines.pop_front();
            }
        }
    }

    fn follow(&self, stream: impl Read) {
        let (mut stream, mut line) = (BufReader::new(stream), Vec::new());
        while stream.by_ref().take(LOG_LINE_BYTES as u64).read_until(b'\n', &mut line).is_ok_and(|read| read > 0) {
            self.add(&std::mem::take(&mut line));
        }
    }
}

fn read_messages(stdout: impl Read, heard: &SyncSender<Heard>, strays: &Log) {
    let mut stream = BufReader::new(stdout).take(limits::FILE_BYTES as u64 + 1);
    let mut line = Vec::new();
    while stream.read_until(b'\n', &mut line).is_ok_and(|read| read > 0) {
        let line = std::mem::take(&mut line);
        if stream.limit() == 0 {
            return drop(heard.send(Heard::TooMuch));
        }
        // The protocol forbids a banner here, but servers print them and clients pass over them.
        if !line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii_start().starts_with(b"{") {
            strays.add(&line);
        } else if heard.send(Heard::Message(line)).is_err() {
            return;
        }
    }
}

/// The child is left unreaped, so that its id cannot pass to another process group meanwhile.
#[cfg(unix)]
fn end_gracefully(child: &mut Child) {
    use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

    let id = Pid::from_child(child);
    let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    for signal in [Signal::TERM, Signal::KILL] {
        within_grace(|| !matches!(waitid(WaitId::Pid(id), peek), Ok(None)));
        // It fails only for a group with nobody left in it.
        let _ = kill_process_group(id, signal);
    }
}

#[cfg(not(unix))]
fn end_gracefully(child: &mut Child) {
    within_grace(|| !matches!(child.try_wait(), Ok(None)));
}

fn within_grace(mut is_done: impl FnMut() -> bool) {
    let started = Instant::now();
    while !is_done() && started.elapsed() < GRACE {
        thread::sleep(POLL);
    }
}
