//! `declarant mcp approve` and `declarant mcp verify`.

use std::io::{self, Write};
use std::path::PathBuf;

use declarant::text::visible;
use declarant_formats::mcp::ClientConfig;
use declarant_project::{Project, ProjectOptions, Review, Status};

use super::asking::Asking;
use super::consent;
use crate::consent::{ConsentFlags, ask};
use crate::failure::{Failure, Outcome, Verdict, note};
use crate::input::{DenyFlag, LockFlag};
use crate::out::Out;
use crate::render::{self, count};
use crate::session::Session;
use crate::verbs::review::Reporting;

#[derive(clap::Args)]
pub struct Args {
    /// A client's configuration, with `mcpServers`, VS Code's `servers` or Codex's `mcp_servers`
    #[arg(long, value_name = "FILE")]
    config: PathBuf,
    #[command(flatten)]
    lock: LockFlag,
    /// Leave out every server but this one [repeatable]
    #[arg(long, value_name = "NAME")]
    server: Vec<String>,
    #[command(flatten)]
    denied: DenyFlag,
    #[command(flatten)]
    asking: Asking,
    #[command(flatten)]
    reporting: Reporting,
}

#[derive(clap::Args)]
pub struct ApproveArgs {
    #[command(flatten)]
    servers: Args,
    #[command(flatten)]
    consent: ConsentFlags,
}

pub fn verify(args: &Args, session: &Session, out: &mut Out) -> Outcome {
    let project = args.project(session)?;
    let review = args.config()?.verify(&project, &args.asking.start()?, &|text| note(text))?;
    args.reporting.report(&review, project.catalog(), out)
}

pub fn approve(
    ApproveArgs { servers: args, consent: flags }: &ApproveArgs,
    session: &Session,
    out: &mut Out,
) -> Outcome {
    let project = args.project(session)?;
    let mut is_declined = false;
    let review = args.config()?.approve_if(&project, &args.asking.start()?, &|text| note(text), |servers| {
        let asks = flags.asks() && servers.iter().any(|server| !server.passes());
        if args.reporting.is_for_people() && !asks {
            consent::show(out, servers)?;
        } else {
            consent::show(&mut io::stderr(), servers)?;
        }
        let is_as_expected = |expected: &String| Review::of(servers.to_vec()).fingerprint.as_ref() == Some(expected);
        is_declined = !flags.expect.as_ref().is_none_or(is_as_expected) || (asks && !ask()?);
        Ok(!is_declined)
    })?;
    if is_declined {
        note("nothing was approved");
        return Ok(Verdict::clear_if(false));
    }
    if review.passes() && args.reporting.is_for_people() {
        let (lock, path) = (project.read_lock()?, project.lock_path()?);
        for name in review.extensions.iter().filter_map(|server| server.identity.as_deref()) {
            let granted = lock.approved(name);
            writeln!(out, "{} now grants {} to {}", render::path(path), count(granted.len(), "power"), visible(name))?;
        }
        return Ok(Verdict::Clear);
    }
    let verdict = args.reporting.report(&review, project.catalog(), out)?;
    if review.extensions.iter().any(|server| server.status == Status::Invalid) {
        return Err(Failure::new("not every server is valid, so nothing was approved; --server NAME approves one"));
    }
    if !review.passes() {
        note("the policy denies a power, so nothing was approved");
    }
    Ok(verdict)
}

impl Args {
    fn project<'a>(&self, session: &'a Session) -> Result<Project<'a>, Failure> {
        let mut options = ProjectOptions::default();
        options.lock.clone_from(&self.lock.lock);
        options.policy.deny.clone_from(&self.denied.deny);
        session.project(options)
    }

    fn config(&self) -> Result<ClientConfig, Failure> {
        let config = ClientConfig::open(&self.config)?;
        if self.server.is_empty() { Ok(config) } else { config.only(&self.server) }
    }
}
