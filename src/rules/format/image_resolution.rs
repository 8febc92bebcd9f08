use crate::paper::{Float, Shows};
use crate::pdf::Image;
use crate::rules::{Check, Checked, File, Flag, Outcome};
use crate::severity::Severity;

/// A little under 300 dpi, so that rounding in an export does not count.
const PRINT_DPI: f32 = 290.0;
/// A plot is mostly blank, so it is stored in fewer bytes a pixel than a photograph.
const PLOT_BYTES_PER_PIXEL: f32 = 0.45;
/// A figure with this many words in vector text is a diagram, whose images are samples.
const DIAGRAM_WORDS: usize = 25;

pub fn check(on: &Check<'_>) -> Checked {
    Outcome::of(
        on.file
            .floats
            .iter()
            .filter_map(|float| judge(on.file, float)),
    )
}

fn judge(file: &File<'_>, float: &Float<'_>) -> Option<Flag> {
    let paper = file.paper;
    // A figure with tick labels in vector text uses its images as fills, which need no resolution.
    let is_diagram = paper
        .content(float.exhibit)
        .is_some_and(|labels| labels.word_count() >= DIAGRAM_WORDS);
    if is_diagram || !float.axes.is_empty() {
        return None;
    }
    let plots = paper
        .images_in(float.exhibit)
        .filter(|image| is_plot(file, image, float));
    let worst = plots
        .min_by(|a, b| a.dpi.total_cmp(&b.dpi))
        .filter(|image| image.dpi < PRINT_DPI)?;
    let message = format!(
        "{} is a raster image at {:.0} dpi; print needs 300",
        float.exhibit.label(),
        worst.dpi
    );
    let flag =
        Flag::new(format!("{:.0} dpi", worst.dpi), message).inside(float.exhibit, worst.rect);
    Some(if worst.is_blurred() {
        flag.severity(Severity::Warning)
    } else {
        flag
    })
}

fn is_plot(file: &File<'_>, image: &Image, float: &Float<'_>) -> bool {
    if !image.could_be_plot() {
        return false;
    }
    // A JPEG's size says nothing of what it shows.
    if image.lossy {
        let is_mostly_white =
            || file.pixels.is_mostly_white(float.exhibit.place.page, image) == Some(true);
        return float.shows != Shows::Other || image.is_blurred() && is_mostly_white();
    }
    (image.bytes as f32) < PLOT_BYTES_PER_PIXEL * image.pixels.0 as f32 * image.pixels.1 as f32
}
