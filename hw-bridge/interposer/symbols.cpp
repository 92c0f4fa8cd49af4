// Finds the real functions, and gives ours to a program that looks them up itself.

#include "hw-bridge/interposer/symbols.hpp"

#include <dlfcn.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <initializer_list>

#include "hw-bridge/interposer/real.hpp"

namespace soctwin::bridge {
namespace {

using Lookup = void* (*)(void*, const char*) noexcept;

std::atomic<Lookup> known_dlsym;
/// A library that the program opened for OpenCL, on a machine that has no libOpenCL.so.1.
std::atomic<void*> own_library;

Lookup real_dlsym() {
    // Before glibc 2.34 its version is the first of each architecture.
    for (const char* version : {"GLIBC_2.34", "GLIBC_2.2.5", "GLIBC_2.17", "GLIBC_2.4", "GLIBC_2.27"}) {
        if (known_dlsym == nullptr) known_dlsym = reinterpret_cast<Lookup>(dlvsym(RTLD_NEXT, "dlsym", version));
    }
    return known_dlsym;
}

void* find_next(const char* name) {
    if (void* next = real_dlsym()(RTLD_NEXT, name)) return next;
    // A plug-in, such as a Python module, keeps its OpenCL library to itself.
    void* library = own_library != nullptr ? own_library.load() : dlopen("libOpenCL.so.1", RTLD_NOW);
    // With a null handle, dlsym would find our own function, which would then call itself.
    return library != nullptr ? real_dlsym()(library, name) : nullptr;
}

/// Null if we have no function of that name.
void* find_ours(const char* name) {
    void* found = real_dlsym()(RTLD_DEFAULT, name);
    return is_ours(found) ? found : nullptr;
}

/// The loader looks into drivers in the same way, so only the library that we would call is stood in for.
[[gnu::noinline]] void* stand_in(void* library, const char* name) {
    void* ours = find_ours(name);
    const bool is_first = ours != nullptr && find_next(name) == nullptr;
    if (is_first && real_dlsym()(library, name) != nullptr) own_library = library;
    void* next = ours != nullptr ? find_next(name) : nullptr;
    // This one comes last, so that dlerror tells of it.
    void* asked = real_dlsym()(library, name);
    return asked != nullptr && asked == next ? ours : asked;
}

}  // namespace

void* library_symbol(void* library, const char* name) {
    // Held in memory, so that the call is no jump and dlsym takes us for its caller.
    void* volatile found = real_dlsym()(library, name);
    return found;
}

bool is_ours(const void* address) {
    Dl_info self{};
    Dl_info owner{};
    return dladdr(reinterpret_cast<void*>(&find_ours), &self) != 0 && dladdr(address, &owner) != 0 &&
           owner.dli_fbase == self.dli_fbase;
}

void* next_symbol(const char* name) {
    if (void* next = find_next(name)) return next;
    std::fprintf(stderr,
                 "error: the program calls %s from an OpenCL library of its own, which cannot be recorded; "
                 "put that library on LD_LIBRARY_PATH as libOpenCL.so.1\n",
                 name);
    std::_Exit(1);
}

}  // namespace soctwin::bridge

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" [[gnu::visibility("default")]] void* dlsym(void* library, const char* name) noexcept {
    if (library != RTLD_NEXT && library != RTLD_DEFAULT && name[0] == 'c' && name[1] == 'l')
        return soctwin::bridge::stand_in(library, name);
    if (library != RTLD_NEXT && soctwin::bridge::is_gl_function(name))
        return soctwin::bridge::gl_symbol(library, name, __builtin_return_address(0));
    return soctwin::bridge::real_dlsym()(library, name);
}
