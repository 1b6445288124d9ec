//! A whole plugin: the folder that holds `plugin.json` and `<kind>/<id>/`.

use std::io;
use std::path::{Path, PathBuf};

use declarant::{Mode, Power, Powers};
use declarant_fs::{Folder, ReadError};

use super::files::{EXTENSION, MANIFEST, PROMPT, holds, peek, peek_prompt};
use super::folder::{check_action, names};
use super::{ActionFolder, action_format};
use declarant_project::FileReport;

/// The folder of one extension.
struct Member {
    path: PathBuf,
    kind: String,
    id: String,
}

pub(super) fn is_plugin(path: &Path) -> bool {
    holds(path, "plugin.json") && peek(path, "plugin.json").is_some_and(|plugin| plugin.get("specCompat").is_some())
}

/// An analyzer is a finder only in probabilistic mode.
pub(super) fn is_probabilistic(path: &Path) -> bool {
    holds(path, PROMPT) || peek(path, MANIFEST).is_some_and(|manifest| manifest["mode"] == "probabilistic")
}

/// Checks its actions. Its finders are another format, which a walk finds by itself.
pub(super) fn check(path: &Path, mode: Mode) -> Vec<FileReport> {
    let check_actions = |members: Vec<Member>| {
        let actions = members.iter().filter(|member| member.kind == "actions");
        actions.flat_map(|action| check_action(&action.path, mode)).collect()
    };
    members(path).map_or_else(|problem| vec![problem], check_actions)
}

pub(super) fn powers(path: &Path) -> Result<Powers, Vec<FileReport>> {
    let [plugin, ..] = names(path);
    let (mut powers, mut refused) = (action_format().no_powers(), Vec::new());
    for Member { path, kind, id } in members(path).map_err(|problem| vec![problem])? {
        if kind != "actions" {
            // Its manifest is not declared here, but the owner must still hear that it came.
            let sentence = format!("brings the extension {kind}/{id}, whose own powers are not listed");
            let key = format!("extension:{kind}/{id}");
            powers.add(Power::new(&key, &sentence));
            for (name, value) in [(PROMPT, peek_prompt(&path).map(Into::into)), (MANIFEST, peek(&path, MANIFEST))] {
                if let Some(value) = value {
                    powers.add_detail(&key, name, value);
                }
            }
            continue;
        }
        match ActionFolder::read(&path, Mode::Lenient) {
            // A `:` in a folder's name could otherwise pose as the start of another action's key.
            Ok(folder) => {
                powers.merge(folder.powers(), &format!("{plugin}/{}:", id.replace('%', "%25").replace(':', "%3A")))
            }
            Err(reports) => refused.extend(reports),
        }
    }
    powers.set_identity(plugin);
    if refused.is_empty() { Ok(powers) } else { Err(refused) }
}

fn members(path: &Path) -> Result<Vec<Member>, FileReport> {
    let problem = |at: &Path, error: ReadError| FileReport::new(at, error.to_report());
    let plugin = Folder::open(path).map_err(|error| problem(path, error))?;
    let inside = |folder: &Path| subfolders(folder).map_err(|error| problem(folder, error.into()));
    let mut members = Vec::new();
    for (kind, kind_path) in inside(path)?.into_iter().filter(|(kind, _)| kind != "node_modules" && kind != ".git") {
        for (id, path) in inside(&kind_path)? {
            if kind == "actions" || holds(&path, EXTENSION) {
                plugin.resolve(Path::new(&kind).join(&id)).map_err(|error| problem(&path, error))?;
                members.push(Member { path, kind: kind.clone(), id });
            }
        }
    }
    Ok(members)
}

/// The name and path of each folder right inside, sorted.
fn subfolders(folder: &Path) -> io::Result<Vec<(String, PathBuf)>> {
    let named = |entry: std::fs::DirEntry| (entry.file_name().to_string_lossy().into_owned(), entry.path());
    let mut entries = std::fs::read_dir(folder)?.map(|entry| entry.map(named)).collect::<io::Result<Vec<_>>>()?;
    entries.retain(|(_, path)| path.is_dir());
    entries.sort();
    Ok(entries)
}
