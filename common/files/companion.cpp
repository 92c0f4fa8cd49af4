#include "common/files/companion.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include "common/error.hpp"
#include "common/files/bundle.hpp"

namespace soctwin {
namespace {

namespace fs = std::filesystem;

/// An installed program never looks in the folder in which it was built.
fs::path path_of_companion(const char* library) {
    // Python, the tests and users' own programs lie elsewhere, but know where the bundle is.
    for (const fs::path& path : {companion_path(library), bundle_root() / "../../lib/soctwin" / library}) {
        if (std::error_code absent; fs::is_directory(path.parent_path(), absent)) return path;
    }
    return fs::path{SOCTWIN_PROGRAM_DIR} / library;
}

}  // namespace

void* load_companion(const char* library, const char* function, std::string_view packages) {
    const fs::path path = path_of_companion(library);
    if (std::error_code absent; !fs::exists(path, absent))
        throw RunError{fmt::format("this build has no {}; install {}, and run cmake again", library, packages)};
    void* loaded = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
    void* address = loaded != nullptr ? dlsym(loaded, function) : nullptr;
    if (address == nullptr) throw RunError{fmt::format("{}; install {}, and build again", dlerror(), packages)};
    return address;
}

}  // namespace soctwin
