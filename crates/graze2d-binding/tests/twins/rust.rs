//! What the Rust crates offer, read from their source.

use crate::{in_project, texts_in};
use std::collections::BTreeSet;
use std::fs;
use syn::{Attribute, ImplItem, Item, Meta, TraitItem, Type, UseTree, Visibility};

const CRATES: [&str; 5] = ["graze2d", "graze2d-level", "graze2d-ldtk", "graze2d-scene", "graze2d-tiled"];

fn is_shown(attributes: &[Attribute]) -> bool {
    let hides = |meta: &Meta| matches!(meta, Meta::List(list) if list.path.is_ident("doc") && list.tokens.to_string() == "hidden");
    !attributes.iter().any(|attribute| hides(&attribute.meta))
}

fn is_public(visibility: &Visibility, attributes: &[Attribute]) -> bool {
    matches!(visibility, Visibility::Public(_)) && is_shown(attributes)
}

fn names_in(tree: &UseTree) -> Vec<String> {
    match tree {
        // Those are read in their own crate.
        UseTree::Path(path) if path.ident == "graze2d_level" => Vec::new(),
        UseTree::Path(path) => names_in(&path.tree),
        UseTree::Group(group) => group.items.iter().flat_map(names_in).collect(),
        UseTree::Name(name) => vec![name.ident.to_string()],
        _ => panic!("the crates export plain names"),
    }
}

/// What an item of `lib.rs` exports. Every module is private, so nothing else can be named from outside.
fn exports(item: &Item) -> Vec<String> {
    match item {
        Item::Use(it) if is_public(&it.vis, &it.attrs) => names_in(&it.tree),
        Item::Struct(it) if is_public(&it.vis, &it.attrs) => vec![it.ident.to_string()],
        Item::Fn(it) if is_public(&it.vis, &it.attrs) => vec![it.sig.ident.to_string()],
        _ => Vec::new(),
    }
}

/// The name of an item, and its public methods and fields. A function is its own only member.
fn members(item: &Item) -> Option<(String, Vec<String>)> {
    let (name, members): (_, Vec<_>) = match item {
        Item::Fn(it) if is_public(&it.vis, &it.attrs) => (&it.sig.ident, vec![&it.sig.ident]),
        Item::Struct(it) => {
            let fields = it.fields.iter().filter(|field| is_public(&field.vis, &field.attrs));
            (&it.ident, fields.filter_map(|field| field.ident.as_ref()).collect())
        }
        Item::Trait(it) => {
            let methods = it.items.iter().filter_map(|item| match item {
                TraitItem::Fn(method) if is_shown(&method.attrs) => Some(&method.sig.ident),
                _ => None,
            });
            (&it.ident, methods.collect())
        }
        Item::Impl(it) if is_shown(&it.attrs) => {
            let Type::Path(owner) = &*it.self_ty else { return None };
            let methods = it.items.iter().filter_map(|item| match item {
                ImplItem::Fn(method) if is_public(&method.vis, &method.attrs) => Some(&method.sig.ident),
                _ => None,
            });
            (&owner.path.segments.last()?.ident, methods.collect())
        }
        _ => return None,
    };
    Some((name.to_string(), members.iter().map(ToString::to_string).collect()))
}

/// Each as `Type::name`.
pub fn public_calls() -> BTreeSet<String> {
    let items_of = |text: &str| syn::parse_file(text).unwrap().items;
    let mut calls = BTreeSet::new();
    for source in CRATES.map(|name| in_project(&format!("crates/{name}/src"))) {
        let exported: Vec<_> =
            items_of(&fs::read_to_string(source.join("lib.rs")).unwrap()).iter().flat_map(exports).collect();
        let items = texts_in(&source, "rs").into_iter().flat_map(|text| items_of(&text));
        for (owner, members) in items.filter_map(|item| members(&item)).filter(|(owner, _)| exported.contains(owner)) {
            calls.extend(members.iter().map(|member| format!("{owner}::{member}")));
        }
    }
    calls
}
