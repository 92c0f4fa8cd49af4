#include "common/console/outputs.hpp"

#include <cstdio>
#include <stdexcept>

namespace soctwin::cli {
namespace {

bool has_failed = false;

}  // namespace

void reserve_output_name(const std::filesystem::path& path, FileKind kind, InPlace in_place) {
    note_output(path, in_place);
    check_name(path, kind);
    const OutputFile trial{path};
}

void reserve_output(const std::filesystem::path& path, FileKind kind) {
    reserve_output_name(path, kind);
    check_content(path, kind);
}

std::optional<std::string> output_path(const Arguments& arguments, FileKind kind, const std::string& flag) {
    std::optional<std::string> path = arguments.value(flag);
    if (path) reserve_output(*path, kind);
    return path;
}

bool attempt_output(const std::function<void()>& write) {
    try {
        write();
        return true;
    } catch (const std::runtime_error& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        has_failed = true;
        return false;
    }
}

bool save_output(const std::filesystem::path& path, std::string_view content) {
    return attempt_output([&] { write_file(path, content); });
}

bool has_any_output_failed() { return has_failed; }

}  // namespace soctwin::cli
