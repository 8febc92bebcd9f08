//! Measurements of the typeset pages.

pub mod body_end;
pub mod columns;
pub mod ink;
pub mod length;
pub mod note_box;
pub mod overprint;
pub mod pixels;
pub mod ruler;
pub mod savings;
pub mod spacing;
pub mod typography;
