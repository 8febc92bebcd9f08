//! The page's settings are a `deskcheck.toml` in the form of JSON.

use deskcheck::{Audit, Config};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

/// What a report says that its settings came from.
const ORIGIN: &str = "this page";

pub fn audit(settings: &Value) -> Result<Audit, JsError> {
    // Whether images are read is the page's business, as it is a flag's for the command.
    let says_something = settings
        .as_object()
        .is_some_and(|keys| keys.keys().any(|key| key != "ocr"));
    if !says_something {
        return Ok(Audit::new());
    }
    Ok(Audit::new().config(ORIGIN, &toml::to_string(settings)?)?)
}

/// The text of a `deskcheck.toml` with these settings.
#[wasm_bindgen(js_name = writeSettings)]
pub fn write_settings(settings: &str) -> Result<String, JsError> {
    let mut settings: Value = serde_json::from_str(settings)?;
    settings["schema"] = 1.into();
    let toml = toml::to_string_pretty(&settings)?;
    Ok(format!(
        "# Settings for deskcheck. They may name you: keep this file out of an anonymous repository.\n{toml}"
    ))
}

/// Tells a TOML file's role: `settings`, which come with their values, `profile` or `promises`.
#[wasm_bindgen(js_name = readToml)]
pub fn read_toml(name: &str, text: &str) -> Result<String, JsError> {
    let as_config = Audit::new().config(name, text);
    let told = match as_config {
        Ok(_) => json!({"role": "settings", "values": toml::from_str::<Value>(text)?}),
        Err(_) if Audit::new().promises(name, text).is_ok() => json!({"role": "promises"}),
        Err(_) if !has_settings_keys(name, text) && Audit::new().profile(name, text).is_ok() => {
            json!({"role": "profile"})
        }
        Err(cause) if cause.to_string().starts_with(name) => return Err(cause.into()),
        Err(cause) => return Err(JsError::new(&format!("{name}: {cause}"))),
    };
    Ok(told.to_string())
}

/// Settings with a mistyped venue would pass for a profile, which may have that one key too.
fn has_settings_keys(name: &str, text: &str) -> bool {
    Config::parse(name, text).is_ok()
}
