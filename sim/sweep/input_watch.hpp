#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "common/files/used_files.hpp"

// A sweep's rows belong together only if one program made them from the same files. Which files a point reads shows
// only as it runs, so each process watches its own, and its notes on them travel with its rows.
namespace soctwin {

/// The running program, as a file.
inline constexpr const char* own_program = "/proc/self/exe";

struct FileVersion {
    std::string path;
    /// Of its content; 0 if there is no such file.
    std::uint64_t digest = 0;
};

FileVersion present_version(const std::string& path);

/// Watches the files that this process names, from its construction on.
class InputWatch {
public:
    InputWatch();

    void watch(const std::string& path);
    /// Text to append to a line. Of the files named since the last call, it gives each version not given before.
    std::string take_notes();

private:
    /// What changes when a file is written or replaced, so that its content need not be read at each point.
    using Stamp = std::array<std::int64_t, 5>;

    void look_at(const std::string& path);

    std::map<std::string, Stamp> stamps_;
    std::set<std::string> named_;
    std::string notes_;
    InputListener listener_;
};

std::string_view without_notes(std::string_view line);
std::vector<FileVersion> notes_in(std::string_view line);

}  // namespace soctwin
