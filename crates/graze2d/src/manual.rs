//! Runs the code samples of the README and the manual as doctests.

#[doc = include_str!("../../../README.md")]
struct Readme;

#[doc = include_str!("../../../docs/shapes.md")]
struct Shapes;

#[doc = include_str!("../../../docs/queries.md")]
struct Queries;

#[doc = include_str!("../../../docs/classic-tests.md")]
struct ClassicTests;

#[doc = include_str!("../../../docs/command.md")]
struct Command;

#[doc = include_str!("../../../docs/world.md")]
struct World;

#[doc = include_str!("../../../docs/movement.md")]
struct Movement;

#[doc = include_str!("../../../docs/recipes/platforms.md")]
struct Platforms;

#[doc = include_str!("../../../docs/recipes/fighting.md")]
struct Fighting;

#[doc = include_str!("../../../docs/recipes/from-above.md")]
struct FromAbove;

#[doc = include_str!("../../../docs/recipes/balls.md")]
struct Balls;

#[doc = include_str!("../../../docs/recipes/worlds.md")]
struct Worlds;

#[doc = include_str!("../../../docs/terrain.md")]
struct Terrain;
