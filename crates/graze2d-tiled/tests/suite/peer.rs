//! A cross-check against the `tiled` crate: both readers must see the same cells and objects.

use std::io::Cursor;

use tiled::{LayerType, ObjectShape};

use crate::*;

#[test]
fn the_tiled_crate_finds_the_same_tiles_and_objects() {
    let gids: Vec<u32> = (0..35_u32).map(|cell| (cell * 7 % 5) | (cell % 8) << 29).collect();
    let tileset = |first| {
        let shape = "<objectgroup><object x='1' y='2' width='4' height='3'/></objectgroup>";
        format!(
            "<tileset firstgid='{first}' name='set' tilewidth='16' tileheight='16' tilecount='2' columns='2'>
            <image source='set.png' width='32' height='16'/><tile id='0'>{shape}</tile><tile id='1'>{shape}</tile></tileset>"
        )
    };
    for compression in ["gzip", "zlib"] {
        let data = base64(&compressed(&gids, compression));
        let text = format!(
            "<map version='1.10' {ORTHOGONAL} width='7' height='5'>{}{}
            <layer width='7' height='5'><data encoding='base64' compression='{compression}'>{data}</data></layer>
            <objectgroup><object id='4' name='a&amp;b' type='door' x='1.5' y='-2' width='3' height='4'/></objectgroup></map>",
            tileset(1),
            tileset(3)
        );
        let bytes = text.clone().into_bytes();
        let reader = move |_: &Path| io::Result::Ok(Cursor::new(bytes.clone()));
        let theirs = tiled::Loader::with_reader(reader).load_tmx_map("folder/map.tmx").unwrap();
        let mut ours = load(&text).bodies.into_iter();

        let Some(LayerType::Tiles(cells)) = theirs.get_layer(0).map(|layer| layer.layer_type()) else { panic!() };
        for (x, y) in (0..35).map(|cell| (cell % 7, cell / 7)) {
            let Some(tile) = cells.get_tile(x, y) else { continue };
            let body = ours.next().unwrap();
            assert_eq!((body.source.cell(), body.source.tile()), (Some([x, y]), Some(tile.id())));
            let [across, down] = if tile.flip_d { [3.5, 3.0] } else { [3.0, 3.5] };
            let center = [(x, across, tile.flip_h), (y, down, tile.flip_v)]
                .map(|(cell, place, flipped)| cell as f32 * 16.0 + if flipped { 16.0 - place } else { place });
            assert_eq!(body.shape.bounds().center(), center.into());
        }
        let object = theirs.get_layer(1).unwrap().as_object_layer().unwrap().get_object(0).unwrap();
        let ObjectShape::Rect { width, height } = object.shape else { panic!() };
        let body = ours.next().unwrap();
        assert_eq!(body.shape, rect(object.x, object.y, width, height));
        assert_eq!(
            (body.source.id(), body.source.name(), body.source.class()),
            (Some(object.id()), &*object.name, &*object.user_type)
        );
    }
}
