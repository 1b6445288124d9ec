//! A module gets this allocator by naming the crate. It is smaller and faster than the standard one.

#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();
