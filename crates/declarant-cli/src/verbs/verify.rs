//! `declarant verify`.

use declarant::text::quoted;
use declarant_fs::LockFile;

use super::approve::Subject;
use super::diff::Review;
use crate::failure::{Failure, Outcome, note};
use crate::out::Out;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    review: Review,
}

pub fn run(args: &Args, out: &mut Out) -> Outcome {
    let (name, requested) = args.subject.read()?;
    let path = &args.subject.lock;
    let lock = LockFile::new(path).read().map_err(|error| Failure::at(path, error))?;
    if lock.names().all(|known| known != name) {
        note(format!("{} has no entry for {}, so this is a first install", path.display(), quoted(&name)));
    }
    args.review.report(&lock.verify(&name, &requested), None, &requested, out)
}
