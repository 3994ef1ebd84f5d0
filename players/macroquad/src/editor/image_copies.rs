//! An effect names its images from its own folder, so one that is saved in another needs them there.

use std::collections::BTreeMap;
use std::path::Path;

use adapter_macroquad::fields::Value;
use adapter_macroquad::{Effect, EffectPart};

use super::image_files::locate;
use crate::host;

/// Copies each image that would not be found from the file `to`, and never over another file. Returns the names that had
/// to change.
pub fn bring_along(effect: &Effect, from: &Path, to: &Path) -> Result<BTreeMap<String, String>, String> {
    let (read, mut renamed) = (|file: &Path, name: &str| host::read(&locate(file, name)?), BTreeMap::new());
    for name in effect.image_files() {
        // One that is missing here has been complained of, and may be there.
        let Ok(image) = read(from, name) else { continue };
        if host::IS_BROWSER || read(to, name).is_ok_and(|there| there == image) {
            continue;
        }
        let within = if name.contains("..") { name.rsplit(['/', '\\']).next().unwrap_or(name) } else { name };
        let (stem, ending) = within.rsplit_once('.').unwrap_or((within, ""));
        for new in [within.to_owned()].into_iter().chain((2..).map(|number| format!("{stem} {number}.{ending}"))) {
            let path = locate(to, &new)?;
            if host::version(&path).is_none() {
                host::write_with_folders(&path, &image)?;
            } else if host::read(&path).ok().as_ref() != Some(&image) {
                continue;
            }
            renamed.extend((new != name).then(|| (name.into(), new)));
            break;
        }
    }
    Ok(renamed)
}

pub fn rename(part: &mut EffectPart, renamed: &BTreeMap<String, String>) {
    if let Some(Value::Text(old)) = part.kind.get("image")
        && let Some(new) = renamed.get(&*old)
    {
        part.kind.set("image", Some(Value::Text(new.as_str().into()))).expect("it has an image");
    }
}
