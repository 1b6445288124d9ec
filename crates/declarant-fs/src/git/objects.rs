//! Reading blobs, all through one `git cat-file`, which applies no attribute and no filter.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Stdio};
use std::sync::{Mutex, PoisonError};

use super::GitError;
use super::command::{Git, not_started};
use crate::fingerprint::hexadecimal;

#[derive(Debug)]
pub(super) struct Objects {
    git: Git,
    /// Started at the first read, and again after a read that failed.
    reader: Mutex<Option<CatFile>>,
}

#[derive(Debug)]
struct CatFile {
    process: Child,
    questions: ChildStdin,
    answers: BufReader<ChildStdout>,
}

impl Objects {
    pub(super) fn new(git: Git) -> Self {
        Self { git, reader: Mutex::new(None) }
    }

    /// Writes out a blob, or as much of it as the limit allows.
    pub(super) fn write_blob(&self, id: &str, limit: u64, out: &mut dyn Write) -> Result<(), GitError> {
        let mut slot = self.reader.lock().unwrap_or_else(PoisonError::into_inner);
        let mut reader = match slot.take() {
            Some(reader) => reader,
            None => CatFile::start(&self.git)?,
        };
        reader.write_blob(id, limit, out)?;
        *slot = Some(reader);
        Ok(())
    }
}

impl CatFile {
    fn start(git: &Git) -> Result<Self, GitError> {
        let mut command = git.command(&["cat-file", "--batch=%(objectsize)"]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut process = command.spawn().map_err(not_started)?;
        let (Some(questions), Some(answers)) = (process.stdin.take(), process.stdout.take()) else {
            return Err(not_started(io::ErrorKind::BrokenPipe.into()));
        };
        Ok(Self { process, questions, answers: BufReader::new(answers) })
    }

    fn write_blob(&mut self, id: &str, limit: u64, out: &mut dyn Write) -> Result<(), GitError> {
        let missing =
            || GitError::Failed(format!("the object {id} is missing or damaged; in a partial clone, fetch it"));
        self.questions.write_all(format!("{id}\n").as_bytes())?;
        let mut header = String::new();
        self.answers.read_line(&mut header)?;
        let size: u64 = header.trim_end().parse().map_err(|_| missing())?;

        let written = io::copy(&mut self.answers.by_ref().take(size.min(limit)), out)?;
        // A newline follows the contents.
        let left = size + 1 - written;
        let skipped = io::copy(&mut self.answers.by_ref().take(left), &mut io::sink())?;
        if skipped == left { Ok(()) } else { Err(missing()) }
    }
}

impl Drop for CatFile {
    fn drop(&mut self) {
        // Stopping it is safe, since it only reads. Either call fails only if it has already ended.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// Whether git would store these bytes under this id. The id's length tells the repository's hash.
pub(super) fn is_id_of(id: &str, contents: &[u8]) -> bool {
    const SHA_256_DIGITS: usize = 64;
    let header = format!("blob {}\0", contents.len());
    if id.len() == SHA_256_DIGITS {
        let mut hash = hmac_sha256::Hash::new();
        hash.update(header);
        hash.update(contents);
        hexadecimal(&hash.finalize()) == id
    } else {
        let mut hash = sha1_smol::Sha1::from(header);
        hash.update(contents);
        hash.digest().to_string() == id
    }
}
