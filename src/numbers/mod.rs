//! The results that a paper states, what each measures, and what bears it out.

pub mod claim;
pub mod claims_map;
pub mod derived;
pub mod metric;
pub mod result;
pub mod setup;
pub mod trace;
