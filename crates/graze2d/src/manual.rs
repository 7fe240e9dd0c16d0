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

#[doc = include_str!("../../../docs/recipes.md")]
struct Recipes;

#[doc = include_str!("../../../docs/terrain.md")]
struct Terrain;
