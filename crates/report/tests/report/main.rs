//! Batches, stories and pictures.

mod batch;
mod picture;
mod story;
