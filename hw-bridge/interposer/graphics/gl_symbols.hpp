#pragma once

// Finds the libraries that provide EGL and OpenGL ES.
namespace soctwin::bridge {

/// In the first of the loaded libraries that has it, even one that a plug-in keeps to itself. Null if none has.
void* loaded_symbol(const char* name);

/// As the library that holds `caller` sees it, without us.
void* symbol_seen_by(const void* caller, const char* name);

/// Keeps the function's library loaded, since its address is kept. Returns the function.
void* pinned(void* function);

/// The system's libraries each have an entry for one function. A program may also bring a driver of its own.
bool are_of_one_driver(const void* function, const void* other);

}  // namespace soctwin::bridge
