//! `contributes.commands`.

use declarant::shape;

use crate::common::Text;
use crate::intentic::values::{When, Word};

/// An entry of the command palette.
#[shape]
#[meaning(power(key = "command:{command}", sentence = "adds the command \"{title}\"", level = "low"))]
pub struct Command {
    /// The id that your code registers, such as `notes.open`.
    #[rule(
        pattern = r"^[a-z0-9][a-z0-9-]*(\.[a-z0-9][a-z0-9-]*)+$",
        advice = "join two or more lower-case names with dots"
    )]
    pub command: String,
    /// What the palette shows.
    #[meaning(cosmetic)]
    pub title: Text,
    /// The group that the palette lists it in.
    #[meaning(cosmetic)]
    pub category: Option<Text>,
    /// The name of the icon beside the title.
    #[meaning(cosmetic)]
    pub icon: Option<String>,
    /// A shortcut for the whole application, such as `Mod+Shift+K`.
    #[meaning(power(
        key = "keybinding:{command}",
        sentence = "takes the shortcut {keybinding} for \"{title}\"",
        level = "low",
        watch = "when"
    ))]
    pub keybinding: Option<Word>,
    /// The shortcut on a Mac. It may stand without `keybinding`.
    #[meaning(power(
        key = "keybinding-mac:{command}",
        sentence = "takes the Mac shortcut {mac} for \"{title}\"",
        level = "low",
        watch = "when"
    ))]
    pub mac: Option<Word>,
    /// Where the shortcut applies, such as `tabSurface == 'chat'`. Without it, everywhere.
    pub when: Option<When>,
}
