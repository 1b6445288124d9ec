//! An update or a review as a comment for a pull request. It always fits one comment: what does not
//! ask is left out first, then details, and then entries, each time with a count.

mod entries;
mod text;

use declarant::Severity;

use super::items::{Item, items, tally};
use super::review as words;
use crate::{Extension, FileReport, Review, Update};
use entries::{BREVITIES, Brevity, write_sections};
use text::code;

/// In bytes. GitHub refuses a comment of more than 65,536 characters.
const LONGEST_COMMENT: usize = 60_000;
/// The least room that an extension gets, in bytes. With less it would be only a heading.
const LEAST_SHARE: usize = 500;
const MOST_PROBLEMS: usize = 5;

/// One update.
pub fn update(update: &Update) -> String {
    let verdict = if !update.denied.is_empty() {
        "is denied by the policy"
    } else if update.needs_approval() {
        "needs approval"
    } else {
        "needs no approval"
    };
    let opening = format!("### This update {verdict}\n\n{}.\n", tally(update));
    let items = items(update);
    fullest_that_fits(|brevity| {
        let mut comment = opening.clone();
        let is_whole = write_sections(&mut comment, &items, brevity, LONGEST_COMMENT, "diff");
        (comment, is_whole)
    })
}

/// Many extensions, with those that need a decision first.
pub fn review(review: &Review) -> String {
    let opening = format!("## {}\n\n{}.\n", words::verdict(review), words::tally(review));
    let shown = review.extensions.iter().filter(|extension| words::is_worth_showing(extension));
    let shown: Vec<(&Extension, Vec<Item<'_>>)> =
        shown.map(|extension| (extension, items(&extension.update))).collect();
    fullest_that_fits(|brevity| {
        let mut comment = opening.clone();
        let is_whole = write_extensions(&mut comment, &shown, brevity);
        (comment, is_whole)
    })
}

/// `write` gives a comment, and whether it had room for all that the brevity keeps.
fn fullest_that_fits(write: impl Fn(Brevity) -> (String, bool)) -> String {
    let mut briefest = String::new();
    for brevity in BREVITIES {
        match write(brevity) {
            (comment, true) => return comment,
            (comment, false) => briefest = comment,
        }
    }
    briefest
}

fn write_extensions(comment: &mut String, extensions: &[(&Extension, Vec<Item<'_>>)], brevity: Brevity) -> bool {
    let held_back = extensions.iter().filter(|(extension, _)| !extension.passes()).count();
    let mut is_whole = true;
    for (position, (extension, items)) in extensions.iter().enumerate() {
        let room = LONGEST_COMMENT.saturating_sub(comment.len());
        // In the end the room is shared, so that one large update cannot push the others out.
        let sharers = if brevity.is_briefest() { held_back.saturating_sub(position).max(1) } else { 1 };
        let mut part = heading(extension);
        part.extend(extension.problems.iter().take(MOST_PROBLEMS).map(|file| problems(file, brevity)));
        is_whole &= write_sections(&mut part, items, brevity, (room / sharers).max(LEAST_SHARE), "review");
        if comment.len() + part.len() > LONGEST_COMMENT + LEAST_SHARE {
            let (left, undecided) = (extensions.len() - position, held_back.saturating_sub(position));
            *comment +=
                &format!("\n**And {left} more**, {undecided} in need of a decision, which `declarant review` lists.\n");
            return false;
        }
        *comment += &part;
    }
    is_whole
}

fn heading(extension: &Extension) -> String {
    let mut heading = format!("\n---\n\n### {}: {}\n", code(&words::name(extension)), words::state(extension));
    let places: Vec<String> =
        words::places(extension).iter().map(|(words, path)| format!("{words} {}", code(path))).collect();
    if !places.is_empty() {
        heading += &format!("\n{}\n", places.join(", "));
    }
    heading
}

fn problems(file: &FileReport, brevity: Brevity) -> String {
    let errors: Vec<_> = file.report.diagnostics().iter().filter(|found| found.severity == Severity::Error).collect();
    let most = if brevity.is_briefest() { 1 } else { MOST_PROBLEMS };
    let mut list = "\n".to_owned();
    for error in errors.iter().take(most) {
        let place = format!("{}:{}:{}", file.path.display(), error.line, error.column);
        list += &format!("- {}: {}\n", code(&place), code(&error.message));
    }
    if errors.len() > most {
        list += &format!("- **and {} more**, which `declarant check --lenient` lists\n", errors.len() - most);
    }
    list
}
