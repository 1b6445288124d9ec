//! `bindgen MODULE.wasm FOLDER NAME` writes a module's JavaScript glue, its types and the module that they load.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [module, folder, name] = arguments.as_slice() else {
        return Err("usage: bindgen MODULE.wasm FOLDER NAME".into());
    };
    // Function names are a tenth of a module, and only a profiler reads them.
    let keeps_names = std::env::var_os("KEEP_NAMES").is_some();
    Bindgen::new()
        .input_path(module)
        .out_name(name)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .reset_state_function(true)
        .remove_producers_section(true)
        .remove_name_section(!keeps_names)
        .generate(folder)?;
    Ok(())
}
