//! Which levels to load, and where each lies.

use graze2d_level::geometry::Point;
use graze2d_level::reading::{Error, Result, listed, quoted};

use crate::schema::{Layout, Level, Project};

/// A world, also of a project that has only the one without a name.
#[derive(Clone, Copy)]
struct World<'a> {
    name: &'a str,
    layout: Option<Layout>,
    levels: &'a [Level],
}

pub struct PlacedLevel<'a> {
    pub world: &'a str,
    pub level: &'a Level,
    pub corner: Point,
}

/// The levels in the order of the file, and a warning if some were left out without being asked to.
pub fn choose_levels<'a>(project: &'a Project, names: &[String]) -> Result<(Vec<PlacedLevel<'a>>, Option<String>)> {
    let named =
        project.worlds.iter().map(|it| World { name: &it.identifier, layout: it.world_layout, levels: &it.levels });
    let unnamed = World { name: "", layout: project.world_layout, levels: &project.levels };
    let worlds: Vec<_> = [unnamed].into_iter().filter(|world| !world.levels.is_empty()).chain(named).collect();
    let all =
        || worlds.iter().enumerate().flat_map(|(index, world)| world.levels.iter().map(move |level| (index, level)));
    let is_called = |name: &str, (index, level): (usize, &Level)| {
        let world = worlds[index].name;
        let is_its_floor =
            index == 0 && name.strip_prefix("depth=").and_then(|depth| depth.parse().ok()) == Some(level.world_depth);
        let is_its_path = name.split_once('/') == Some((world, &level.identifier));
        is_its_floor || is_its_path || (!name.is_empty() && [world, &level.identifier, &level.iid].contains(&name))
    };
    if let Some(name) = names.iter().find(|name| !all().any(|found| is_called(name, found))) {
        let known = worlds.iter().map(|world| world.name).filter(|name| !name.is_empty());
        let known = listed(known.chain(all().map(|(_, level)| &*level.identifier)));
        return Err(Error::new(format!("no level or world is called {}; the project has {known}", quoted(name))));
    }

    // Other worlds and other depths lie in the same place.
    let depths = all().filter(|&(index, _)| index == 0).map(|(_, level)| level.world_depth);
    let ground = depths.min_by_key(|depth| depth.unsigned_abs());
    let is_wanted = |found: (usize, &Level)| match names {
        [] => found.0 == 0 && Some(found.1.world_depth) == ground,
        _ => names.iter().any(|name| is_called(name, found)),
    };
    let mut placed = Vec::new();
    for (index, world) in worlds.iter().enumerate() {
        place(world, world.levels.iter().filter(|level| is_wanted((index, level))), &mut placed);
    }
    let left_out = all().filter(|&found| !is_wanted(found));
    let mut left_out: Vec<_> =
        left_out.map(|(index, level)| if index == 0 { &*level.identifier } else { worlds[index].name }).collect();
    left_out.dedup();
    let warning = format!("other worlds and depths were left out; try `level` with one of {}", listed(&left_out));
    Ok((placed, (names.is_empty() && !left_out.is_empty()).then_some(warning)))
}

/// In a linear layout only the order counts, so the chosen levels lie end to end from the origin.
fn place<'a>(world: &World<'a>, levels: impl Iterator<Item = &'a Level>, placed: &mut Vec<PlacedLevel<'a>>) {
    let mut next = [0.0; 2];
    for level in levels {
        let mut corner = next;
        match world.layout {
            Some(Layout::LinearHorizontal) => next[0] += f64::from(level.px_wid),
            Some(Layout::LinearVertical) => next[1] += f64::from(level.px_hei),
            Some(Layout::Free | Layout::GridVania) | None => corner = [level.world_x, level.world_y].map(f64::from),
        }
        placed.push(PlacedLevel { world: world.name, level, corner });
    }
}
