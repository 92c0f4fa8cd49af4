#pragma once

#include <vector>

#include "common/descriptor.hpp"
#include "hw-bridge/system/sysfs.hpp"

namespace soctwin::bridge {

/// The write that takes back one change to the board.
struct Undo {
    /// Below the board's root.
    fs::path file;
    std::string value;
};

/// The list of changes on disk, written before each is made, so that they can be taken back after kill -9.
/// Like the settings it lasts until the next boot. One process holds it at a time.
class Journal {
public:
    /// Empties one from an earlier boot. Throws a RunError if another bridge holds it or it cannot be trusted.
    explicit Journal(const fs::path& root);
    /// Deletes the file if it is empty.
    ~Journal();

    const fs::path& path() const { return path_; }
    int descriptor() const { return file_.get(); }

    std::vector<Undo> entries() const;
    void append(const Undo& undo) const;
    /// Drops all that follows `entries`, which must be its first ones. That is one step, which no kill can cut short.
    void keep_only(const std::vector<Undo>& entries) const;

private:
    fs::path path_;
    std::string boot_line_;
    Descriptor file_;
};

/// The journal that an earlier run left, if there is one.
std::optional<fs::path> find_journal(const fs::path& root);

}  // namespace soctwin::bridge
