//! How to get rid of a leak, by where it hides.

use crate::paper::Source;
use crate::rules::{Flag, Remedy, Removable};

pub fn remedy(flag: &Flag) -> Option<Remedy> {
    let is_in_figure = flag.figure.is_some();
    let advice = match flag.source {
        Source::FigureMetadata => return Some(Removable::FigureMetadata.into()),
        Source::Metadata => return Some(Removable::DocumentProperty.into()),
        Source::Revision => return Some(Removable::EarlierRevision.into()),
        Source::Image => {
            "Take the screenshot again without it, or paint over it in the image file. \
             Cropping in LaTeX keeps the pixels."
        }
        Source::Hidden if is_in_figure => {
            "Cropping or covering keeps the text. Delete it in the figure's source, and \
             export again."
        }
        Source::Hidden => "Hiding or covering keeps the text. Delete it from the source.",
        Source::Text if is_in_figure => "Delete it in the figure's source, and export again.",
        _ => return None,
    };
    Some(advice.into())
}
