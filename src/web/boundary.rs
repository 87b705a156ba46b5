//! Where messages cross between the worker and WebAssembly. There is no safe way to import or export a function.
#![allow(unsafe_code)]

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Writes the request, whose length `respond` was given, at `start`.
    fn read(start: *mut u8);
    /// Copies the response out, and keeps no pointer.
    fn write(start: *const u8, length: usize);
    safe fn progress(done: usize, total: usize);
}

// SAFETY: nothing else in the module has this name.
#[unsafe(no_mangle)]
extern "C" fn respond(length: usize) {
    let mut request = vec![0; length];
    // SAFETY: there is room for the `length` bytes that the worker has.
    unsafe { read(request.as_mut_ptr()) };
    let response = super::respond(&request, |done, total| progress(done, total));
    // SAFETY: these are the response's own bytes.
    unsafe { write(response.as_ptr(), response.len()) };
}
