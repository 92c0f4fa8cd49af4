#pragma once

namespace soctwin::bridge {

/// What dlsym gives without us. RTLD_NEXT means the libraries after the interposer.
void* library_symbol(void* library, const char* name);

/// Whether the address is in the interposer.
bool is_ours(const void* address);

/// Of EGL or OpenGL ES.
bool is_gl_function(const char* name);
/// What the code at `caller` gets from dlsym for such a function.
void* gl_symbol(void* library, const char* name, const void* caller);

}  // namespace soctwin::bridge
