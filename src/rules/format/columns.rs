use crate::geometry::Place;
use crate::measure::typography;
use crate::rules::{Check, Checked, Flag, Outcome};
use crate::severity::Severity;
use crate::text::words;
use crate::venue::Geometry;

pub fn check(on: &Check<'_>) -> Checked {
    let geometry = &super::measurable_style(on)?.geometry;
    let wanted = geometry
        .columns
        .ok_or("the venue sets no number of columns")?;
    if on.is_on_supplement() {
        return Err("an appendix may be set in one column".into());
    }
    let found = on.paper.frame.columns.len();
    if found == wanted {
        return Outcome::of(one_column_appendix(on, geometry));
    }
    let columns = words::count(found, "column");
    let flag = Flag::new(
        &columns,
        format!("the body is set in {columns}, not {wanted}"),
    );
    Outcome::of([flag
        .at(Place {
            page: 1,
            rect: on.paper.frame.block(),
        })
        .confidence(on.confidence_in(geometry.confidence))])
}

/// It only warns: such venues make an exception for long formulas, which a person must judge.
fn one_column_appendix(on: &Check<'_>, geometry: &Geometry) -> Option<Flag> {
    if !geometry.appendix_keeps_columns {
        return None;
    }
    let pages = typography::appendix_pages_in_one_column(on.paper);
    let page = *pages.first()?;
    let message = format!(
        "the appendix has prose in one column on {}; the venue wants two",
        words::count(pages.len(), "page")
    );
    Some(
        Flag::new("1 column", message)
            .at(Place {
                page,
                rect: on.paper.frame.block(),
            })
            .severity(Severity::Warning)
            .help("Remove \\onecolumn. Put wide tables and figures in table* and figure*."),
    )
}
