#include "hw-bridge/system/shared_library.hpp"

#include <dlfcn.h>

namespace soctwin::bridge {

#ifdef SOCTWIN_STATIC_BRIDGE

// A static program that opens a library would mix its own C library with the board's.
SharedLibrary::SharedLibrary(const std::string& /*name_or_path*/)
    : problem_{"this is the static, capture-only build, which opens no libraries"} {}

void* SharedLibrary::address_of(const char* /*name*/) const { return handle_; }

#else

SharedLibrary::SharedLibrary(const std::string& name_or_path) : handle_{dlopen(name_or_path.c_str(), RTLD_NOW)} {
    if (handle_ == nullptr) problem_ = dlerror();
}

void* SharedLibrary::address_of(const char* name) const { return is_open() ? dlsym(handle_, name) : nullptr; }

#endif

}  // namespace soctwin::bridge
