//! Where the editor draws a tile, and so its collision shapes: size, offset, flips and turns.

use super::TileUse;
use crate::geometry::{Affine, Point, add};
use crate::layout::{Layout, Orientation};
use crate::object::Object;

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
/// Swaps the axes, except on hexagonal maps, where it is a turn of 60 degrees.
const DIAGONAL: u32 = 1 << 29;
/// A turn of 120 degrees on hexagonal maps; without meaning on others.
const TURN_120: u32 = 1 << 28;

/// A tile, drawn into a box.
pub struct Placement<'a> {
    tile: &'a TileUse,
    hexagonal: bool,
    /// The size of the tile's image.
    pub natural: Point,
    /// The box that it is drawn into.
    corner: Point,
    size: Point,
    /// How much the whole is then turned about the origin.
    degrees: f64,
}

impl TileUse {
    fn natural_size(&self, layout: &Layout) -> Point {
        self.entry().and_then(|tile| tile.size).or(self.tileset.tile_size).unwrap_or(layout.tile_size)
    }

    /// Seen from the origin of a cell. A tile stands on the bottom left corner of the cell's box.
    pub fn in_cell(&self, layout: &Layout) -> Placement<'_> {
        let natural = self.natural_size(layout);
        let size = if self.tileset.drawn_at_grid_size { layout.tile_size } else { natural };
        let corner = [0.0, layout.cell_size()[1] - size[1]];
        Placement {
            tile: self,
            hexagonal: layout.orientation == Orientation::Hexagonal,
            natural,
            corner,
            size,
            degrees: 0.0,
        }
    }

    /// Seen from the anchor of a tile object.
    pub fn as_object(&self, object: &Object, layout: &Layout) -> Placement<'_> {
        let cell = self.in_cell(layout);
        let size = [0, 1].map(|axis| if object.size[axis] == 0.0 { cell.natural[axis] } else { object.size[axis] });
        let usual = if layout.orientation == Orientation::Isometric { [0.5, 1.0] } else { [0.0, 1.0] };
        let anchor = self.tileset.alignment.unwrap_or(usual);
        Placement { corner: [0, 1].map(|axis| -anchor[axis] * size[axis]), size, degrees: object.degrees, ..cell }
    }
}

impl Placement<'_> {
    /// From the pixels of the tile's image to their place. Without `flipped`, leaves out the flips that do not move
    /// the image's box.
    pub fn transform(&self, flipped: bool) -> Affine {
        let Self { tile: TileUse { tileset, gid, .. }, natural, size, .. } = self;
        let has = |flag| gid & flag != 0;
        let mut scale = [size[0] / natural[0], size[1] / natural[1]];
        if tileset.keeps_aspect {
            scale = [scale[0].min(scale[1]); 2];
        }
        let mut center = [0, 1].map(|axis| self.corner[axis] + size[axis] / 2.0 + tileset.offset[axis] * scale[axis]);
        let flips = Affine::scale([FLIP_X, FLIP_Y].map(|flag| if flipped && has(flag) { -1.0 } else { 1.0 }));
        let about_center = if self.hexagonal {
            let sixths = u8::from(has(DIAGONAL)) + 2 * u8::from(has(TURN_120));
            flips.then(Affine::rotate(60.0 * f64::from(sixths)))
        } else if has(DIAGONAL) {
            // Width and height trade places, while the bottom left corner stays.
            center = add(center, [(size[1] - size[0]) / 2.0; 2]);
            Affine::SWAP_AXES.then(flips)
        } else {
            flips
        };
        Affine::translate(natural.map(|length| -length / 2.0))
            .then(Affine::scale(scale))
            .then(about_center)
            .then(Affine::translate(center))
            .then(Affine::rotate(self.degrees))
    }

    /// From the own coordinates of one of the tile's collision shapes to its place.
    pub fn transform_of(&self, shape: &Object) -> Affine {
        let projection = self.tile.tileset.projection(self.natural);
        shape.transform(projection).then(Affine::translate(projection.point(shape.position))).then(self.transform(true))
    }
}
