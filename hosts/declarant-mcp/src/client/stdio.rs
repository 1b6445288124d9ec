//! A server's process. Each pipe has a thread, so that no read or write can outlast a limit.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use declarant::limits;
use serde_json::Value;

use super::error::in_its_words;
use super::messages;
use super::session::{Heard, POLL, Transport};
use super::{ListError, ListErrorKind};
use crate::secrets::Secrets;

/// How long a server has to end after its input is closed, and again after `SIGTERM`.
const GRACE: Duration = Duration::from_secs(1);
const LOG_LINES: usize = 10;
/// Far more than is shown, so that a secret is still whole when it is looked for.
const LOG_LINE_BYTES: usize = 64 * 1024;

pub(super) struct ServerProcess {
    /// `None` once it has been ended.
    child: Option<Child>,
    input: Option<Sender<String>>,
    output: Receiver<Heard>,
    log: Log,
    logger: JoinHandle<()>,
}

/// The last lines of standard error, and of standard output that were not messages.
#[derive(Clone, Default)]
struct Log(Arc<Mutex<VecDeque<String>>>);

impl ServerProcess {
    pub(super) fn start(command: &mut Command, secrets: &Secrets) -> Result<Self, ListError> {
        Self::spawn(command).map_err(|error| {
            let program = command.get_program().to_string_lossy();
            let mut message = format!("{} cannot be started: {error}", in_its_words(&program, secrets));
            if error.kind() == io::ErrorKind::NotFound && program.contains(' ') {
                message += "; if that is a program with its arguments, give each apart, as in `args`";
            }
            ListError::new(ListErrorKind::NotStarted, message)
        })
    }

    fn spawn(command: &mut Command) -> io::Result<Self> {
        // A launcher such as `npx` starts the real server, which must end with it.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let (Some(mut stdin), Some(stdout), Some(stderr)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };

        let (input, unwritten) = mpsc::channel::<String>();
        let (heard, output) = mpsc::sync_channel(64);
        let log = Log::default();
        let (log_of_stdout, log_of_stderr) = (log.clone(), log.clone());
        thread::spawn(move || unwritten.iter().try_for_each(|line| stdin.write_all(line.as_bytes())));
        thread::spawn(move || read_messages(stdout, &heard, &log_of_stdout));
        let logger = thread::spawn(move || log_of_stderr.follow(stderr));
        Ok(Self { child: Some(child), input: Some(input), output, log, logger })
    }

    /// Adds the log to an error, and the exit status if the server ended by itself.
    pub(super) fn end_and_explain(mut self, mut error: ListError) -> ListError {
        if let (Some(status), ListErrorKind::Ended) = (self.end(), error.kind) {
            error.message = format!("{} ({status})", error.message);
        }
        within_grace(|| self.logger.is_finished());
        error.log = self.log.0.lock().unwrap_or_else(PoisonError::into_inner).drain(..).collect();
        error
    }

    /// Closes the server's input, and ends it by force if that is not enough.
    fn end(&mut self) -> Option<ExitStatus> {
        self.input = None;
        let mut child = self.child.take()?;
        end_gracefully(&mut child);
        // It fails only for a child that has ended.
        let _ = child.kill();
        child.wait().ok()
    }
}

impl Transport for ServerProcess {
    /// A server that no longer reads is found out by its silence or its end.
    fn send(&mut self, message: Value) {
        if let Some(input) = &self.input {
            let _ = input.send(format!("{message}\n"));
        }
    }

    fn listen(&mut self) -> Option<Heard> {
        match self.output.recv_timeout(POLL) {
            Ok(heard) => Some(heard),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => Some(Heard::End),
        }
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
        if text.trim().is_empty() {
            return;
        }
        let mut lines = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        lines.push_back(text.trim_end().to_owned());
        if lines.len() > LOG_LINES {
            lines.pop_front();
        }
    }

    fn follow(&self, stream: impl Read) {
        let mut stream = BufReader::new(stream);
        while let Some(line) = next_line(&mut stream.by_ref().take(LOG_LINE_BYTES as u64)) {
            self.add(&line);
            if !line.ends_with(b"\n") && stream.skip_until(b'\n').is_err() {
                return;
            }
        }
    }
}

/// Reads until the stream ends, or nobody listens any more.
fn read_messages(stdout: impl Read, heard: &SyncSender<Heard>, log: &Log) -> Result<(), mpsc::SendError<Heard>> {
    let mut stream = BufReader::new(stdout).take(limits::FILE_BYTES as u64 + 1);
    while let Some(line) = next_line(&mut stream) {
        if stream.limit() == 0 {
            return heard.send(Heard::Failure(ListError::too_much()));
        }
        let messages = match messages::read(&line) {
            Ok(messages) => messages,
            Err(error) => {
                log.add(&line);
                return heard.send(Heard::Failure(error));
            }
        };
        // The protocol forbids logging here, but servers do it and clients pass over it.
        if messages.is_empty() || messages.iter().any(messages::is_error_without_id) {
            log.add(&line);
        }
        for message in messages {
            heard.send(Heard::Message(message))?;
        }
    }
    Ok(())
}

fn next_line(stream: &mut impl BufRead) -> Option<Vec<u8>> {
    let mut line = Vec::new();
    stream.read_until(b'\n', &mut line).ok()?;
    (!line.is_empty()).then_some(line)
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
