#include "hw-bridge/interposer/graphics/gl_symbols.hpp"

#include <dlfcn.h>
#include <link.h>

#include <filesystem>

#include "common/text/strings.hpp"
#include "hw-bridge/interposer/symbols.hpp"

namespace soctwin::bridge {
namespace {

std::filesystem::path library_of(const void* address) {
    Dl_info owner{};
    return dladdr(address, &owner) != 0 && owner.dli_fname != nullptr ? owner.dli_fname : "";
}

void* symbol_in(const std::string& file, const char* name) {
    void* library = file.empty() ? nullptr : dlopen(file.c_str(), RTLD_LAZY | RTLD_NOLOAD);
    if (library == nullptr) return nullptr;
    void* found = library_symbol(library, name);
    dlclose(library);
    return is_ours(found) ? nullptr : found;
}

}  // namespace

void* loaded_symbol(const char* name) {
    if (void* linked = library_symbol(RTLD_NEXT, name)) return linked;
    std::vector<std::string> files;
    const auto add = [](dl_phdr_info* loaded, std::size_t, void* all) {
        static_cast<std::vector<std::string>*>(all)->emplace_back(loaded->dlpi_name);
        return 0;
    };
    dl_iterate_phdr(add, &files);
    for (const std::string& file : files) {
        if (void* found = symbol_in(file, name)) return found;
    }
    return nullptr;
}

void* symbol_seen_by(const void* caller, const char* name) {
    void* first = library_symbol(RTLD_DEFAULT, name);
    if (is_ours(first)) first = library_symbol(RTLD_NEXT, name);
    return first != nullptr ? first : symbol_in(library_of(caller), name);
}

void* pinned(void* function) {
    if (function != nullptr) dlopen(library_of(function).c_str(), RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
    return function;
}

bool are_of_one_driver(const void* function, const void* other) {
    const auto is_a_front = [](const std::filesystem::path& file) {
        const std::string name = file.filename();
        return starts_with(name, "libGL") || starts_with(name, "libEGL") || starts_with(name, "libOpenGL");
    };
    const std::filesystem::path file = library_of(function);
    const std::filesystem::path other_file = library_of(other);
    return file == other_file ||
           (file.parent_path() == other_file.parent_path() && is_a_front(file) && is_a_front(other_file));
}

}  // namespace soctwin::bridge
