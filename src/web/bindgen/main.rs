//! `bindgen WASM FOLDER` writes `bindings.js`, its types and its module into the folder.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, wasm, folder] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        return Err("usage: bindgen WASM FOLDER".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(wasm).out_name("bindings").web(true)?.typescript(true);
    let mut output = bindgen.omit_default_module_path(true).demangle(false).generate_output()?;
    // With no hashes or opening brackets, names can be matched by their module's path.
    for name in output.wasm_mut().funcs.iter_mut().filter_map(|function| function.name.as_mut()) {
        *name = format!("{:#}", rustc_demangle::demangle(name)).replace('<', "");
    }
    Ok(output.emit(folder)?)
}
