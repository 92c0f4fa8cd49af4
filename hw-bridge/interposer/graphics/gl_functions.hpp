#pragma once

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl32.h>
// It needs the types of the one above.
#include <GLES2/gl2ext.h>

#include <cstddef>

namespace soctwin::bridge {

// NOLINTBEGIN(readability-identifier-naming)
enum class Gl : std::size_t {
#define CORE(name, ...) name,
#define EXTENSION CORE
#include "gl_functions.inc"
#undef CORE
#undef EXTENSION
};
// NOLINTEND(readability-identifier-naming)

/// The function that the program would have called without us. Null if the driver lacks it.
void* real_gl_function(Gl function);

}  // namespace soctwin::bridge

#define SOCTWIN_REAL_GL(name, type) reinterpret_cast<type>(real_gl_function(Gl::name))
