#include "common/files/companion.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include "common/error.hpp"
#include "common/files/bundle.hpp"

namespace soctwin {

void* load_companion(const char* library, const char* function, std::string_view packages) {
    namespace fs = std::filesystem;
    // Python, the tests and users' own programs lie elsewhere, but know where the bundle is.
    const fs::path places[] = {companion_path(library), bundle_root() / "../../lib/soctwin" / library,
                               fs::path{SOCTWIN_PROGRAM_DIR} / library};
    for (const fs::path& path : places) {
        if (!fs::exists(path)) continue;
        void* loaded = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
        void* address = loaded != nullptr ? dlsym(loaded, function) : nullptr;
        if (address == nullptr) throw RunError{fmt::format("{}; install {}, and build again", dlerror(), packages)};
        return address;
    }
    throw RunError{fmt::format("this build has no {}; install {}, and run cmake again", library, packages)};
}

}  // namespace soctwin
