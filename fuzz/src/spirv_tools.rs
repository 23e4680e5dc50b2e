//! SPIRV-Tools' validator, called in this process: starting `spirv-val` takes far longer than compiling a shader.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::ptr::null_mut;

use libloading::{Library, Symbol};

type Handle = *mut c_void;

/// `spv_const_binary_t`.
#[repr(C)]
struct Binary {
    words: *const u32,
    count: usize,
}

/// The start of `spv_diagnostic_t`.
#[repr(C)]
struct Diagnostic {
    position: [usize; 3],
    message: *const c_char,
}

pub(crate) struct SpirvTools(Library);

impl SpirvTools {
    /// The library that is installed with a `spirv-val` on `PATH`. Some systems have only the program.
    pub(crate) fn find() -> Option<Self> {
        let path = std::env::var_os("PATH")?;
        let programs = std::env::split_paths(&path).find(|folder| folder.join("spirv-val").exists())?;
        let file = programs.join(format!("../lib/{DLL_PREFIX}SPIRV-Tools-shared{DLL_SUFFIX}"));
        // SAFETY: loading this library only initialises its own C++ statics.
        unsafe { Library::new(file) }.ok().map(Self)
    }

    /// As `spirv-val --target-env ENVIRONMENT --scalar-block-layout`.
    pub(crate) fn validate(&self, words: &[u32], environment: &str) -> Result<(), String> {
        let environment = CString::new(environment).expect("a plain name");
        let binary = Binary { words: words.as_ptr(), count: words.len() };
        // SAFETY: each type is that of the function in `libspirv.h`. Every pointer is to a local that outlives the
        // call, or comes from the library, which gets it back once, after its last use.
        unsafe {
            type Validate = unsafe extern "C" fn(Handle, Handle, *const Binary, *mut *mut Diagnostic) -> c_int;
            type SetOption = unsafe extern "C" fn(Handle, bool);
            type Destroy = unsafe extern "C" fn(Handle);

            let mut target: c_int = 0;
            let parse = self.function::<unsafe extern "C" fn(*const c_char, *mut c_int) -> bool>("spvParseTargetEnv");
            assert!(parse(environment.as_ptr(), &mut target), "SPIRV-Tools does not know {environment:?}");
            let context = self.function::<unsafe extern "C" fn(c_int) -> Handle>("spvContextCreate")(target);
            let options = self.function::<unsafe extern "C" fn() -> Handle>("spvValidatorOptionsCreate")();
            self.function::<SetOption>("spvValidatorOptionsSetScalarBlockLayout")(options, true);
            // Naming the ids for a message is a pass of its own, made even when there is no message.
            self.function::<SetOption>("spvValidatorOptionsSetFriendlyNames")(options, false);

            let mut diagnostic = null_mut();
            let status =
                self.function::<Validate>("spvValidateWithOptions")(context, options, &binary, &mut diagnostic);
            let message = diagnostic.as_ref().map(|it| CStr::from_ptr(it.message).to_string_lossy().into_owned());

            self.function::<Destroy>("spvDiagnosticDestroy")(diagnostic.cast());
            self.function::<Destroy>("spvValidatorOptionsDestroy")(options);
            self.function::<Destroy>("spvContextDestroy")(context);
            if status == 0 { Ok(()) } else { Err(message.unwrap_or_else(|| format!("status {status}"))) }
        }
    }

    /// # Safety
    ///
    /// `F` must be the type of the function.
    unsafe fn function<F>(&self, name: &str) -> Symbol<'_, F> {
        // SAFETY: the caller vouches for the type.
        unsafe { self.0.get(name.as_bytes()) }.expect("a function of SPIRV-Tools")
    }
}
