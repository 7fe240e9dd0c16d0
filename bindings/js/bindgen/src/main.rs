//! Does the job of the `wasm-bindgen` command, at the version in our lock file, so that nobody has to install it.

use std::error::Error;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [module, folder, name] = &arguments[..] else { return Err("usage: bindgen MODULE.wasm FOLDER NAME".into()) };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name(name).web(true)?.typescript(true).omit_default_module_path(true);
    Ok(bindgen.remove_producers_section(true).generate(folder)?)
}
