//! Reads a level, and the files that it refers to, through Bevy's asset sources.

use super::{LevelAsset, Map, MapBody, Rules};
use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, AssetPath, LoadContext};
use bevy::platform::collections::HashMap;
use bevy::platform::hash::FixedHasher;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::io;
use std::path::{Path, PathBuf};

/// What one load does otherwise than the [`LevelPlugin`](super::LevelPlugin) says. Give it to `AssetServer::load_builder`.
#[derive(Serialize, Deserialize, Clone, Debug, Default)]
#[serde(default)]
#[non_exhaustive]
pub struct LevelSettings {
    /// These rules in place of the plugin's.
    #[serde(skip)]
    pub rules: Option<Rules>,
    /// The levels or worlds of an LDtk project to load. By default those of its first world, at depth 0.
    pub levels: Vec<String>,
}

#[derive(TypePath)]
pub struct LevelLoader {
    pub rules: Rules,
}

impl AssetLoader for LevelLoader {
    type Asset = LevelAsset;
    type Settings = LevelSettings;
    type Error = BevyError;

    /// Parsing cannot wait for a file. So a try that needs one fails, and the next is made once that has come.
    async fn load(
        &self,
        reader: &mut dyn Reader,
        settings: &LevelSettings,
        context: &mut LoadContext<'_>,
    ) -> Result<LevelAsset> {
        let path = context.path().path().to_owned();
        let rules = settings.rules.as_ref().unwrap_or(&self.rules).clone().y_up();
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let mut files: BTreeMap<PathBuf, Result<Vec<u8>, String>> = [(path.clone(), Ok(bytes))].into();
        loop {
            let mut missing = Vec::new();
            let parsed = parse(&path, rules.clone(), &settings.levels, &mut |file| match files.get(file) {
                Some(contents) => contents.clone().map_err(io::Error::other),
                None => {
                    missing.push(file.to_owned());
                    Err(io::ErrorKind::WouldBlock.into())
                }
            });
            if missing.is_empty() {
                let map = parsed?;
                map.warnings.iter().for_each(|warning| log::warn!("{warning}"));
                let version = FixedHasher.hash_one((&files, format!("{settings:?}")));
                return Ok(with_its_levels(map, version, context));
            }
            for file in missing {
                let contents = read(&file, context).await;
                files.insert(file, contents);
            }
        }
    }

    fn extensions(&self) -> &[&str] {
        &[
            #[cfg(feature = "tiled")]
            "tmx",
            #[cfg(feature = "tiled")]
            "tmj",
            #[cfg(feature = "ldtk")]
            "ldtk",
        ]
    }
}

type Read<'a> = &'a mut dyn FnMut(&Path) -> io::Result<Vec<u8>>;

fn parse(path: &Path, rules: Rules, levels: &[String], read: Read) -> Result<Map> {
    let is_ldtk = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ldtk"));
    match is_ldtk {
        #[cfg(feature = "ldtk")]
        true => {
            let loader = levels.iter().fold(graze2d_ldtk::Loader::with_rules(rules), graze2d_ldtk::Loader::level);
            Ok(loader.load_with(path, read)?)
        }
        false if !levels.is_empty() => Err("levels can be chosen only in an LDtk project".into()),
        #[cfg(feature = "tiled")]
        false => Ok(graze2d_tiled::Loader::with_rules(rules).load_with(path, read)?),
        #[cfg(not(feature = "ldtk"))]
        true => Err("an LDtk project needs the feature `ldtk` of bevy_graze2d".into()),
        #[cfg(not(feature = "tiled"))]
        false => Err("a Tiled map needs the feature `tiled` of bevy_graze2d".into()),
    }
}

/// The level is loaded again when this file changes.
async fn read(file: &Path, context: &mut LoadContext<'_>) -> Result<Vec<u8>, String> {
    let path = AssetPath::from_path_buf(file.to_owned()).with_source(context.path().source().clone_owned());
    if path.is_unapproved() {
        return Err("it is outside the folder of the assets".into());
    }
    context.read_asset_bytes(path).await.map_err(|error| error.to_string())
}

/// Makes each level of an LDtk project an asset of its own.
fn with_its_levels(mut map: Map, version: u64, context: &mut LoadContext) -> LevelAsset {
    let (bodies, levels) = (std::mem::take(&mut map.bodies), std::mem::take(&mut map.levels));
    let mut by_level: HashMap<&str, Vec<MapBody>> = levels.iter().map(|level| (&*level.name, Vec::new())).collect();
    for body in &bodies {
        if let Some(own) = body.source.layer().group().and_then(|level| by_level.get_mut(level.name())) {
            own.push(body.clone());
        }
    }
    for level in &levels {
        // Levels of different worlds may share a name. They are then one asset.
        let Some(bodies) = by_level.remove(&*level.name) else { continue };
        let mut alone = map.clone();
        (alone.bodies, alone.levels) = (bodies, vec![level.clone()]);
        (alone.size, alone.properties) = (level.bounds.size(), level.properties.clone());
        context.add_labeled_asset(level.name.clone(), LevelAsset { map: alone, version });
    }
    drop(by_level);
    (map.bodies, map.levels) = (bodies, levels);
    LevelAsset { map, version }
}
