//! A world as a scene file or a picture. Both stream through [`Display`], so they need neither `std` nor a buffer.

mod frame;
mod labels;
mod path;
mod scene;
mod svg;
mod text;

use crate::world::{BodyRef, Pair, World};
use core::fmt::{self, Display};

impl<T> World<T> {
    /// The world as a scene file, which the `graze` command reads: each body's placed shape, by rising index, under the
    /// name that `name` gives it. Return `""` for no name.
    ///
    /// Every number reads back to the same bits. Bodies' layers are not written; the `serde` feature saves a whole world.
    ///
    /// ```
    /// use graze2d::{Body, Circle, World};
    ///
    /// let mut world = World::new();
    /// world.insert(Body::moving(Circle::new([0.0, 0.0], 8.0)).at([30.0, 40.0]).data("ball"))?;
    /// let scene = world.as_scene(|body| *body.data()).to_string();
    /// assert!(scene.contains(r#"{"name": "ball", "circle": {"x": 30, "y": 40, "r": 8}}"#));
    /// # Ok::<(), graze2d::Error>(())
    /// ```
    pub fn as_scene<'a, N: Display>(&'a self, name: impl Fn(BodyRef<'a, T>) -> N) -> impl Display {
        let version = self.iter().map(|body| scene::version_of(body.local_shape())).max().unwrap_or(1);
        fmt::from_fn(move |out| scene::write(out, version, self.iter(), &name))
    }

    /// The world as an SVG picture, with y pointing down. The bodies in `pairs` are coloured by their relation, and
    /// each pair's contact is drawn. Pairs with a stale id are left out.
    ///
    /// Names are printed where there is room, and always show when the pointer rests on a shape. The look of the
    /// picture may change between versions.
    ///
    /// ```
    /// use graze2d::{Body, Circle, Rect, World};
    ///
    /// let mut world = World::new();
    /// world.insert(Body::fixed(Rect::new(0.0, 50.0, 100.0, 10.0)).data("floor"))?;
    /// world.insert(Body::moving(Circle::new([30.0, 45.0], 8.0)).data("ball"))?;
    /// let mut pairs = Vec::new();
    /// world.pairs(&mut pairs);
    /// let picture = world.as_svg(&pairs, |body| *body.data()).to_string();
    /// assert!(picture.starts_with("<svg") && picture.contains("<title>ball</title>"));
    /// # Ok::<(), graze2d::Error>(())
    /// ```
    pub fn as_svg<'a, N: Display>(&'a self, pairs: &[Pair], name: impl Fn(BodyRef<'a, T>) -> N) -> impl Display {
        fmt::from_fn(move |out| svg::write(out, self, pairs, &name))
    }
}
