//! The keyboard shortcuts that each browser takes. A refusal says what to write.

const MEDIA_KEYS: [&str; 4] = ["MediaNextTrack", "MediaPlayPause", "MediaPrevTrack", "MediaStop"];
const NAMED_KEYS: [&str; 13] = [
    "Comma", "Period", "Home", "End", "PageUp", "PageDown", "Space", "Insert", "Delete", "Up", "Down", "Left", "Right",
];
const USUAL_FORM: &str = "write `Ctrl` or `Alt`, perhaps `Shift`, and one key, such as `Ctrl+Shift+Y`";

pub(super) fn is_media_key(shortcut: &str) -> bool {
    MEDIA_KEYS.contains(&shortcut.trim())
}

pub(super) fn in_chromium(shortcut: &str, system: &str) -> Result<(), &'static str> {
    let modifiers: &[&str] = match system {
        "default" | "linux" | "windows" => &["Ctrl", "Alt", "Shift"],
        "mac" => &["Ctrl", "Alt", "Shift", "Command", "MacCtrl", "Option"],
        "chromeos" => &["Ctrl", "Alt", "Shift", "Search"],
        _ => return Err("the systems are `default`, `windows`, `mac`, `linux` and `chromeos`"),
    };
    if is_media_key(shortcut) {
        return Ok(());
    }
    let (held, keys): (Vec<&str>, Vec<&str>) = words(shortcut).partition(|word| modifiers.contains(word));
    let holds_any = |names: &[&str]| held.iter().any(|modifier| names.contains(modifier));
    if holds_any(&["Ctrl", "Command", "MacCtrl"]) && holds_any(&["Alt", "Option"]) {
        return Err("`Ctrl` and `Alt` cannot be held together, since some keyboards type letters so");
    }
    let has_one_key = matches!(keys[..], [key] if is_basic_key(key) || key == "Tab");
    let has_modifier = held.len() <= 2 && held.iter().any(|&modifier| modifier != "Shift");
    if has_one_key && has_modifier { Ok(()) } else { Err(USUAL_FORM) }
}

pub(super) fn is_taken_by_firefox(shortcut: &str) -> bool {
    let mut held: Vec<&str> = words(shortcut).map(|word| if word == "Command" { "Ctrl" } else { word }).collect();
    let key = held.pop().unwrap_or_default();
    let is_function_key = (1..=12).any(|number| key == format!("F{number}"));
    let fits_the_key = match held[..] {
        [] | ["Shift"] => is_function_key,
        [first, second] if first == second => false,
        [_] | [_, _] => is_function_key || is_basic_key(key),
        _ => false,
    };
    let are_modifiers = held.iter().all(|modifier| ["Ctrl", "Alt", "Shift", "MacCtrl"].contains(modifier));
    is_media_key(shortcut) || (are_modifiers && fits_the_key)
}

fn words(shortcut: &str) -> impl Iterator<Item = &str> {
    shortcut.split('+').map(str::trim)
}

fn is_basic_key(key: &str) -> bool {
    matches!(key.as_bytes(), [b'A'..=b'Z' | b'0'..=b'9']) || NAMED_KEYS.contains(&key)
}
