//! The command, as a user calls it. One program holds all of these, so that it is linked once.

mod batch;
mod check;
mod desk;
mod installed;
mod online;
mod others;
mod references;
mod snapshots;
mod stored;
mod supplement;
