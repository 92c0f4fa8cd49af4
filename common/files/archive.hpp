#pragma once

#include <filesystem>
#include <istream>
#include <memory>
#include <ostream>
#include <string>

// Files in one stream, to carry a campaign to a board and its captures back. It is a tar after one opening line,
// packed and unpacked by libarchive because Android has no dependable tar.

struct archive;

namespace soctwin {

/// The names that `soctwin capture` and `soctwin-bridge serve` agree on.
namespace remote_entry {
/// In a request: the board's folder for this campaign, the arguments of `campaign` with a NUL after each, and the
/// bundle.
inline constexpr const char* id = "id";
inline constexpr const char* arguments = "arguments";
inline constexpr const char* bundle = "bundle";
/// In a reply: the captures, and the exit status of `campaign`.
inline constexpr const char* captures = "captures";
inline constexpr const char* status = "status";
}  // namespace remote_entry

class ArchiveWriter {
public:
    explicit ArchiveWriter(std::ostream& stream);
    ArchiveWriter(const ArchiveWriter&) = delete;
    ArchiveWriter& operator=(const ArchiveWriter&) = delete;
    ~ArchiveWriter();

    void add_text(const std::filesystem::path& name, const std::string& content);
    void add_file(const std::filesystem::path& name, const std::filesystem::path& file);
    /// All files below `folder`, if it exists.
    void add_folder(const std::filesystem::path& name, const std::filesystem::path& folder);
    /// Throws a RunError if anything could not be written.
    void finish();

private:
    void add(const std::filesystem::path& name, std::istream& content, std::uintmax_t bytes);

    std::ostream* stream_;
    std::unique_ptr<::archive, int (*)(::archive*)> tar_;
};

/// Skips what a login shell printed before the archive. Returns false if there is none or it is cut short.
/// Throws a RunError for a name that leads out of `folder`, for anything but a plain file, and for the archive of
/// another release.
bool unpack_archive(std::istream& stream, const std::filesystem::path& folder);

}  // namespace soctwin
