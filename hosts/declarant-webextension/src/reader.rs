//! Reading a manifest with the files beside it.

use declarant::diagnostics::Diagnostic;
use declarant::{Code, Document, Mode, Power, Powers, Report};
use declarant_project::{FileContents, FileReader};

use super::{files, format, names_gecko, translations};

/// How the keys start that authors use for notes. No browser reads them.
const NOTE_STARTS: [&str; 4] = ["_", "//", "#", "$comment"];

pub(super) struct Reader;

impl FileReader for Reader {
    fn check(&self, file: FileContents<'_>, mode: Mode) -> Report {
        let document = match read(file) {
            Ok(document) => document,
            Err(report) => return report,
        };
        let mut report = translations::of_settings(&document, file).err().unwrap_or_default();
        if mode == Mode::Strict {
            report.merge(files::check(&document, file));
        }
        report.merge(format().check_document(document, mode));
        report.retain(|problem| !is_about_a_note(problem));
        report
    }

    fn powers(&self, file: FileContents<'_>) -> Result<Powers, Report> {
        let parsed = format().parse_document(read(file)?, Mode::Lenient)?;
        let mut powers = parsed.powers();
        for translated in translations::of_settings(parsed.document(), file)? {
            powers.merge(format().parse(translated.to_string())?.powers(), "");
        }
        if names_gecko(parsed.document().root()) {
            pin_sites(&mut powers);
        }
        Ok(powers)
    }

    fn identity(&self, file: FileContents<'_>) -> Result<Option<String>, Report> {
        Ok(format().parse_document(read(file)?, Mode::Lenient)?.identity())
    }

    fn document(&self, file: FileContents<'_>) -> Option<Document> {
        read(file).ok()
    }

    fn codes(&self) -> Vec<Code<'_>> {
        format().shape().codes()
    }

    fn no_powers(&self) -> Option<Powers> {
        Some(format().no_powers())
    }

    fn reads_beside(&self, file: FileContents<'_>) -> bool {
        read(file).is_ok_and(|document| translations::are_needed(&document))
    }
}

fn read(file: FileContents<'_>) -> Result<Document, Report> {
    Document::read(file.bytes, format().shape().files().syntax_of(file.path, file.syntax)?)
}

fn is_about_a_note(problem: &Diagnostic) -> bool {
    let key = || problem.pointer.rsplit('/').next().unwrap_or_default().replace("~1", "/");
    problem.code == "unknown-key" && NOTE_STARTS.iter().any(|start| key().starts_with(start))
}

/// To Firefox, `proxy` and its like bring no site with them. No implication covers a pinned power.
fn pin_sites(powers: &mut Powers) {
    let is_site = |power: &&Power| power.key().starts_with("site:") || power.key().starts_with("every-site:");
    let pinned: Vec<Power> = powers.iter().filter(is_site).map(|site| site.clone().pinned()).collect();
    for site in pinned {
        powers.add(site);
    }
}
