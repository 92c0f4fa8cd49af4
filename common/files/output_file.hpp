#pragma once

#include <filesystem>
#include <string_view>

#include "common/descriptor.hpp"

namespace soctwin {

/// A file that appears whole or not at all: it is written beside its target and renamed by `commit`.
/// Until then an earlier file of that name is untouched. The new file takes over that one's permissions.
class OutputFile {
public:
    /// Throws an InputError if the target is write-protected or cannot be written, so create it before long work.
    /// It deletes the drafts that killed runs left in the target's folder.
    explicit OutputFile(const std::filesystem::path& target);
    ~OutputFile();
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;

    /// Where to write.
    const std::filesystem::path& draft() const { return draft_; }
    /// Replaces the draft's content.
    void write(std::string_view content) const;
    void commit();

private:
    std::filesystem::path target_;
    std::filesystem::path draft_;
    /// Holds a lock on the draft, which shows other runs that this one is alive.
    Descriptor lock_;
};

void write_file(const std::filesystem::path& target, std::string_view content);

/// Deletes every uncommitted draft. Safe to call from a signal handler.
void discard_drafts() noexcept;

/// Deletes the drafts in `folder` that no living run is writing.
void remove_abandoned_drafts(const std::filesystem::path& folder);

}  // namespace soctwin
