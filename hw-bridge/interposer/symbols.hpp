#pragma once

namespace soctwin::bridge {

/// What dlsym gives without us. RTLD_NEXT means the libraries after the interposer.
void* library_symbol(void* library, const char* name);

/// Whether the address is in the interposer.
bool is_ours(const void* address);

/// What a program gets from dlsym for a function of EGL or OpenGL ES.
void* gl_symbol(void* library, const char* name);

}  // namespace soctwin::bridge
