//! A table of shapes to drag and turn, and what the queries say about the chosen one.

use graze2d::{
    Capsule, Circle, Collide, Contact, Error, Hit, Polygon, Pose, Rect, Relation, Rotation, Segment, Shape, Vec2,
};

/// How far from a shape, in pixels, the pointer still takes hold of it. Points and segments need some.
const REACH: f32 = 12.0;

/// A shape on the table.
pub struct Piece {
    /// What the panel calls it.
    pub name: &'static str,
    /// In whole pixels while dragged, so that shapes can be made to touch exactly.
    pub position: Vec2,
    /// How far it is turned.
    pub degrees: f32,
    local: Shape,
}

impl Piece {
    /// Its position and rotation.
    pub fn pose(&self) -> Pose {
        Pose::new(self.position, Rotation::from_degrees(self.degrees))
    }

    /// The shape where it lies.
    pub fn shape(&self) -> Shape {
        self.local.placed(self.pose())
    }
}

/// The chosen piece against another.
pub struct Meeting {
    /// The index of the other piece.
    pub other: usize,
    /// Apart, touching or overlapping.
    pub relation: Relation,
    /// The way out for the chosen piece.
    pub contact: Option<Contact>,
    /// The width of the gap.
    pub distance: f32,
    /// The ends of the gap.
    pub gap: Option<[Vec2; 2]>,
    /// Where the chosen piece would hit the other along [`Table::motion`].
    pub cast: Option<Hit>,
}

#[derive(Clone, Copy)]
enum Grip {
    Piece { offset: Vec2 },
    Arrow,
}

/// The pieces, one of which is chosen.
pub struct Table {
    /// From back to front.
    pub pieces: Vec<Piece>,
    /// The index of the piece that is compared with the rest.
    pub chosen: usize,
    /// The motion along which the chosen piece is cast.
    pub motion: Vec2,
    grip: Option<Grip>,
}

impl Table {
    /// One piece of each kind, with the player overlapping the icon.
    pub fn new() -> Result<Self, Error> {
        let piece =
            |name, position: [f32; 2], degrees, local| Piece { name, position: position.into(), degrees, local };
        let ring = |count: u8, radii: [f32; 2]| {
            let turn = move |index| Rotation::from_degrees(360.0 * f32::from(index) / f32::from(count));
            Polygon::new((0..count).map(|index| turn(index).rotate([0.0, -radii[usize::from(index % 2)]])))
        };
        let pieces = vec![
            piece("icon", [230.0, 270.0], 0.0, Circle::new(Vec2::ZERO, 90.0).into()),
            piece("star", [790.0, 230.0], 10.0, ring(10, [120.0, 56.0])?.into()),
            piece("hexagon", [770.0, 520.0], 15.0, ring(6, [80.0, 80.0])?.into()),
            piece("capsule", [180.0, 540.0], 25.0, Capsule::new([-60.0, 0.0], [60.0, 0.0], 36.0).into()),
            piece("box", [500.0, 580.0], 0.0, Rect::from_center(Vec2::ZERO, [200.0, 70.0]).into()),
            piece("segment", [480.0, 140.0], -12.0, Segment::new([-90.0, 0.0], [90.0, 0.0]).into()),
            piece("point", [600.0, 460.0], 0.0, Vec2::ZERO.into()),
            piece("player", [330.0, 350.0], 0.0, Rect::from_center(Vec2::ZERO, [90.0, 120.0]).into()),
        ];
        Ok(Self { chosen: pieces.len() - 1, pieces, motion: Vec2::new(520.0, 10.0), grip: None })
    }

    /// The tip of the arrow that shows the motion.
    pub fn arrow_tip(&self) -> Vec2 {
        self.pieces[self.chosen].position + self.motion
    }

    /// Takes hold of the arrow's tip or the frontmost piece under the pointer.
    pub fn grab(&mut self, pointer: Vec2) {
        if pointer.distance(&self.arrow_tip()) <= 2.0 * REACH {
            self.grip = Some(Grip::Arrow);
        } else if let Some(index) = self.pieces.iter().rposition(|piece| piece.shape().distance(&pointer) <= REACH) {
            self.chosen = index;
            self.grip = Some(Grip::Piece { offset: self.pieces[index].position - pointer });
        }
    }

    /// Moves what is held.
    pub fn drag(&mut self, pointer: Vec2) {
        let whole = |point: Vec2| Vec2::new(point.x.round(), point.y.round());
        let piece = &mut self.pieces[self.chosen];
        match self.grip {
            Some(Grip::Piece { offset }) => piece.position = whole(pointer + offset),
            Some(Grip::Arrow) => self.motion = whole(pointer - piece.position),
            None => {}
        }
    }

    /// Lets go.
    pub fn release(&mut self) {
        self.grip = None;
    }

    /// Turns the chosen piece.
    pub fn turn(&mut self, degrees: f32) {
        self.pieces[self.chosen].degrees += degrees;
    }

    /// Moves the chosen piece out of its deepest overlap.
    pub fn push_out(&mut self) {
        if let Some(contact) = self.meetings().first().and_then(|meeting| meeting.contact) {
            self.pieces[self.chosen].position += contact.normal * contact.depth;
        }
    }

    /// The chosen piece against each of the others: the deepest first, then the nearest.
    pub fn meetings(&self) -> Vec<Meeting> {
        let shape = self.pieces[self.chosen].shape();
        let meet = |other: usize| {
            let target = self.pieces[other].shape();
            Meeting {
                other,
                relation: shape.relation(&target),
                contact: shape.contact(&target),
                distance: shape.distance(&target),
                gap: shape.nearest_points(&target),
                cast: shape.cast(self.motion, &target),
            }
        };
        let mut meetings: Vec<_> = (0..self.pieces.len()).filter(|&other| other != self.chosen).map(meet).collect();
        let clearance = |meeting: &Meeting| meeting.contact.map_or(meeting.distance, |contact| -contact.depth);
        meetings.sort_by(|a, b| clearance(a).total_cmp(&clearance(b)));
        meetings
    }
}

/// The index of the first piece on the way, and the hit, leaving out pieces that the cast starts in.
pub fn first_hit(meetings: &[Meeting]) -> Option<(usize, Hit)> {
    let hits = meetings.iter().filter_map(|meeting| Some((meeting.other, meeting.cast?)));
    hits.filter(|(_, hit)| !hit.started_inside).min_by(|a, b| a.1.time.total_cmp(&b.1.time))
}
