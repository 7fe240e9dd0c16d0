//! Region queries and first-hit rays in an index that is already built.

use crate::each_index;
use crate::harness::{Bench, Contender, Race, contender};
use crate::ours::Ours;
use crate::peers::box2d::Box2d;
use crate::peers::broccoli::Broccoli;
use crate::peers::grid::Grid;
use crate::peers::parry::{Parry, ParrySlab};
use crate::peers::rtrees::Packed;
use crate::peers::{Index, RayIndex};
use crate::scenes::{self, Aabb, Ray};

const BODIES: usize = 100_000;
const QUERIES: usize = 20_000;

pub fn run(bench: &mut Bench) {
    regions(bench);
    rays(bench);
}

fn regions(bench: &mut Bench) {
    let (side, mixed_side) = (scenes::uniform_side(BODIES), scenes::mixed_side(BODIES));
    for (family, side, size) in [("uniform", side, 2.0), ("uniform", side, 16.0), ("mixed", mixed_side, 32.0)] {
        let title = format!("query/region-{family}-side-{size}/query");
        let Some(mut rng) = bench.start(&title) else { continue };
        let boxes = scenes::family(family, BODIES, &mut rng);
        let regions = scenes::scatter(&mut rng, QUERIES, side, size, size);
        let mut field = each_index!(query_only(&boxes, &regions));
        field.push(query_only::<Packed>("packed_spatial_index", &boxes, &regions));
        field.push(query_only::<Ours>("graze2d", &boxes, &regions));
        bench.race(Race { title: &title, units: QUERIES, rounds: 21, target: Some(1.25) }, field);
    }
}

/// Rays start outside every box. In the sparse scene they go about 16 times as far before a hit.
fn rays(bench: &mut Bench) {
    let (side, mixed_side) = (scenes::uniform_side(BODIES), scenes::mixed_side(BODIES));
    for (name, side) in [("uniform", side), ("sparse", 4.0 * side), ("mixed", mixed_side)] {
        let title = format!("query/ray-{name}/ray");
        let Some(mut rng) = bench.start(&title) else { continue };
        let boxes = match name {
            "sparse" => scenes::scatter(&mut rng, BODIES, side, 0.5, 1.5),
            family => scenes::family(family, BODIES, &mut rng),
        };
        let mut index = Grid::build(&boxes);
        let mut rays = Vec::new();
        while rays.len() < QUERIES {
            let origin = rng.pair(0.0, side);
            let mut free = true;
            index.query(&Aabb::centered(origin, [0.01; 2]), |_| free = false);
            rays.extend(free.then(|| Ray { origin, dir: rng.direction(), length: 100.0 }));
        }
        let field = vec![
            cast_rays::<Parry>("parry", &boxes, &rays),
            cast_rays::<ParrySlab>("parry-slab", &boxes, &rays),
            cast_rays::<Box2d>("box2d", &boxes, &rays),
            cast_rays::<Broccoli>("broccoli", &boxes, &rays),
            cast_rays::<Ours>("graze2d", &boxes, &rays),
        ];
        bench.race(Race { title: &title, units: QUERIES, rounds: 21, target: Some(2.5) }, field);
    }
}

fn query_only<'a, I: Index + 'a>(name: &str, boxes: &'a [Aabb], regions: &'a [Aabb]) -> Contender<'a, (u32, u32)> {
    let mut index = I::build(boxes);
    contender(name, move |out| index.query_all(regions, boxes.len() as u32, out))
}

fn cast_rays<'a, I: RayIndex + 'a>(name: &str, boxes: &'a [Aabb], rays: &'a [Ray]) -> Contender<'a, Option<f32>> {
    let mut index = I::build(boxes);
    contender(name, move |out| out.extend(rays.iter().map(|ray| index.cast(boxes, ray))))
}
