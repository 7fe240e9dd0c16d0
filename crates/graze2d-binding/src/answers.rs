//! A move whose responses come from a callback in another language.
//!
//! Such a callback may ask the world questions, and may fail. So it is asked in a preview, which needs only shared access and
//! changes nothing. The real move then meets the same hits in the same order, and is given the same answers.

use graze2d::{BodyId, Error, Hit, Move, Mover, Reply, World};

/// A move that has been previewed.
pub struct Answers {
    id: BodyId,
    motion: [f32; 2],
    mover: Mover,
    given: Vec<Reply>,
    /// What the move will give.
    pub preview: Move,
}

impl Answers {
    /// The first failure of `respond` is the outcome, and it is not asked again.
    pub fn collect<T, E: From<Error>>(
        world: &World<T>,
        id: BodyId,
        motion: [f32; 2],
        mover: Mover,
        mut respond: impl FnMut(BodyId, Hit) -> Result<Reply, E>,
    ) -> Result<Self, E> {
        let mut given = Vec::new();
        let mut failure = None;
        let preview = world.preview_move_replying(id, motion, &mover, |body, hit| {
            let answer = if failure.is_some() { Ok(Reply::Stop) } else { respond(body.id(), hit) };
            let response = answer.map_err(|error| failure = Some(error)).unwrap_or(Reply::Stop);
            given.push(response);
            response
        })?;
        failure.map_or(Ok(Self { id, motion, mover, given, preview }), Err)
    }

    /// The world must not have changed since.
    pub fn replay<T>(self, world: &mut World<T>) -> Result<Move, Error> {
        let mut given = self.given.into_iter();
        world.move_body_replying(self.id, self.motion, &self.mover, |_, _| given.next().unwrap_or(Reply::Stop))
    }
}
