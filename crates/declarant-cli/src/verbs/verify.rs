//! `declarant verify`.

use declarant::text::quoted;
use declarant_fs::LockFile;
use declarant_project::Update;

use super::approve::Subject;
use super::diff::Review;
use crate::failure::{Failure, Outcome, note};
use crate::out::Out;
use crate::session::Session;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    review: Review,
}

pub fn run(args: &Args, session: &Session, out: &mut Out) -> Outcome {
    let (name, requested) = args.subject.read(session)?;
    let path = &args.subject.lock;
    let lock = LockFile::new(path).read().map_err(|error| Failure::at(path, error))?;
    if lock.names().all(|known| known != name) {
        note(format!("{} has no entry for {}, so this is a first install", path.display(), quoted(&name)));
    }
    args.review.report(&Update::against_lock(&lock, &name, &requested, &args.review.policy()), out)
}
