//! How the vertices of an outline's several loops are chained.

/// The indices of a vertex's neighbours in its loop.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub previous: u32,
    pub next: u32,
}
