//! The library's enums as the values of flags.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use deskcheck::batch::Pictures;
use deskcheck::{OcrMode, Stage};

pub fn stage() -> impl TypedValueParser<Value = Stage> {
    one_of(&[
        (
            "submission",
            Stage::Submission,
            "An anonymous copy for review",
        ),
        (
            "rebuttal",
            Stage::Rebuttal,
            "An anonymous revision during the discussion with reviewers",
        ),
        (
            "camera-ready",
            Stage::CameraReady,
            "The version for the proceedings",
        ),
    ])
}

pub fn ocr() -> impl TypedValueParser<Value = OcrMode> {
    one_of(&[
        (
            "auto",
            OcrMode::Auto,
            "When tesseract is installed; plots with only short labels are skipped",
        ),
        ("on", OcrMode::On, "Every image; an error without tesseract"),
        ("off", OcrMode::Off, "Never"),
    ])
}

pub fn pictures() -> impl TypedValueParser<Value = Pictures> {
    one_of(&[
        ("none", Pictures::None, "No page"),
        (
            "errors",
            Pictures::Errors,
            "Pages with errors, or with warnings that a chair should look at",
        ),
        ("all", Pictures::All, "Every page"),
    ])
}

/// Each choice is a name, its value and its help.
fn one_of<T: Copy + Send + Sync>(
    choices: &'static [(&str, T, &str)],
) -> impl TypedValueParser<Value = T> {
    let names = choices
        .iter()
        .map(|(name, _, help)| PossibleValue::new(name).help(help));
    PossibleValuesParser::new(names).try_map(|typed| {
        let chosen = choices
            .iter()
            .find(|(name, ..)| name.eq_ignore_ascii_case(&typed));
        chosen
            .map(|(_, value, _)| *value)
            .ok_or("it is none of the choices")
    })
}
