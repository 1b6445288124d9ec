//! `declarant mcp approve` and `declarant mcp verify`.

use std::io::{self, Write};
use std::path::PathBuf;

use declarant::LockError;
use declarant::text::visible;
use declarant_formats::mcp::ClientConfig;
use declarant_project::{Extension, Project, ProjectOptions, Status};

use super::asking::Asking;
use super::consent;
use crate::consent::{ApproveCommand, ConsentFlags, ask};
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
    let verdict = args.reporting.report(&review, project.catalog(), out)?;

    let is_approvable = review.extensions.iter().all(|server| server.update.denied.is_empty());
    let is_worth_suggesting = args.reporting.is_for_people() && review.needs_approval() && is_approvable;
    if let Some(fingerprint) = review.fingerprint.as_ref().filter(|_| is_worth_suggesting) {
        out.flush()?;
        args.approve_command(session).suggest(fingerprint);
    }
    Ok(verdict)
}

pub fn approve(
    ApproveArgs { servers: args, consent: flags }: &ApproveArgs,
    session: &Session,
    out: &mut Out,
) -> Outcome {
    let (project, config, options) = (args.project(session)?, args.config()?, args.asking.start()?);
    // `None` until the servers are shown, which they are only if they may be approved.
    let mut answer = None;
    let mut show_and_ask = |servers: &[Extension]| {
        let asks = flags.asks() && servers.iter().any(|server| !server.passes());
        if args.reporting.is_for_people() && !asks {
            consent::show(out, servers)?;
        } else {
            consent::show(&mut io::stderr(), servers)?;
        }
        Ok(*answer.insert(!asks || ask()?))
    };
    let review = match &flags.expect {
        None => config.approve_if(&project, &options, &|text| note(text), show_and_ask)?,
        Some(shown) => {
            let show = |servers: &[Extension]| show_and_ask(servers).map(drop);
            config.approve_expecting(&project, &options, &|text| note(text), shown, show)?
        }
    };
    if answer == Some(false) {
        note("nothing was approved");
        return Ok(Verdict::Finding);
    }
    if answer.is_none() && flags.expect.is_some() && review.fingerprint.as_deref() != flags.expect.as_deref() {
        args.reporting.report(&review, project.catalog(), out)?;
        note(LockError::NotAsShown);
        return Ok(Verdict::Finding);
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

    fn approve_command(&self, session: &Session) -> ApproveCommand {
        let mut command = ApproveCommand::of_words(&[session.name, "mcp", "approve"]);
        command.add("--config", &self.config.to_string_lossy());
        if let Some(lock) = &self.lock.lock {
            command.add("--lock", &lock.to_string_lossy());
        }
        self.server.iter().for_each(|name| command.add("--server", name));
        self.denied.deny.iter().for_each(|pattern| command.add("--deny", pattern));
        self.asking.repeat_in(&mut command);
        command
    }

    fn config(&self) -> Result<ClientConfig, Failure> {
        let config = ClientConfig::open(&self.config)?;
        if self.server.is_empty() { Ok(config) } else { config.only(&self.server) }
    }
}
