//! Worlds and shapes as bytes and as pictures.
//!
//! The bytes are the postcard of their `serde` form, and then its CRC-32, lowest byte first. Users store these.

use graze2d::{BodyRef, World};
use serde::Serialize;
use serde::de::DeserializeOwned;

const CHECKSUM: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);

/// Fails only if the value's own `Serialize` does.
pub fn to_bytes(value: &impl Serialize) -> Result<Vec<u8>, String> {
    let mut bytes = postcard::to_allocvec(value).map_err(|error| error.to_string())?;
    bytes.extend(CHECKSUM.checksum(&bytes).to_le_bytes());
    Ok(bytes)
}

/// The error says what is wrong with the bytes.
pub fn from_bytes<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, &'static str> {
    let whole = bytes.split_last_chunk().filter(|&(body, sum)| CHECKSUM.checksum(body).to_le_bytes() == *sum);
    let (body, _) =
        whole.ok_or("the bytes are damaged or cut off, or were not saved by graze2d: their checksum is wrong")?;
    match postcard::take_from_bytes(body) {
        Ok((value, [])) => Ok(value),
        _ => Err("the bytes hold something else, or were saved by a later version or from another language"),
    }
}

/// A picture of a world and its contacts. The pairs are found in a clone, so that the world is only read.
pub fn to_svg<T: Clone>(world: &World<T>, name: impl Fn(BodyRef<T>) -> String) -> String {
    let mut pairs = Vec::new();
    world.clone().pairs(&mut pairs);
    world.as_svg(&pairs, name).to_string()
}
