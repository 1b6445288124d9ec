//! Streamable HTTP. Each message is posted on a thread of its own, so that no exchange can outlast a
//! limit, and the server can ask something while it is being waited for.

mod address;
mod exchange;
mod proxy;
mod refusal;

use std::sync::atomic::AtomicUsize;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use serde_json::Value;

use super::ListError;
use super::session::{Heard, POLL, Transport};
use crate::secrets::Secrets;
pub(super) use address::Address;
use exchange::Exchanges;

pub(super) struct Connection {
    exchanges: Arc<Exchanges>,
    heard: Receiver<Heard>,
    /// `notifications/initialized`, which must have arrived before the next request leaves.
    notifying: Option<JoinHandle<()>>,
}

impl Connection {
    pub(super) fn new(address: Address, secrets: Secrets, time_limit: Duration) -> Result<Self, ListError> {
        let (sender, heard) = mpsc::channel();
        let exchanges = Exchanges {
            agent: address.agent(time_limit)?,
            address,
            secrets,
            heard: sender,
            session_id: OnceLock::new(),
            revision: OnceLock::new(),
            bytes_read: AtomicUsize::new(0),
            answers_sent: AtomicUsize::new(0),
            is_over: false.into(),
        };
        Ok(Self { exchanges: Arc::new(exchanges), heard, notifying: None })
    }
}

impl Transport for Connection {
    fn send(&mut self, message: Value) {
        let exchanges = Arc::clone(&self.exchanges);
        match (message.get("method").is_some(), message["id"].as_u64()) {
            (true, Some(id)) => {
                let notifying = self.notifying.take();
                thread::spawn(move || {
                    if let Some(notifying) = notifying {
                        // A notification has no outcome.
                        let _ = notifying.join();
                    }
                    exchanges.request(id, &message);
                });
            }
            (true, None) => {
                let listener = Arc::clone(&exchanges);
                thread::spawn(move || listener.listen_to_server());
                self.notifying = Some(thread::spawn(move || exchanges.tell(&message)));
            }
            (false, _) if exchanges.may_answer_server() => {
                thread::spawn(move || exchanges.tell(&message));
            }
            (false, _) => {}
        }
    }

    fn listen(&mut self) -> Option<Heard> {
        self.heard.recv_timeout(POLL).ok()
    }

    fn settle_on(&mut self, revision: &str) {
        self.exchanges.revision.get_or_init(|| revision.to_owned());
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.exchanges.end_session();
    }
}
