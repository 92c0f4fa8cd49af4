#pragma once

#include <map>
#include <optional>

#include "hw-bridge/control/journal.hpp"
#include "hw-bridge/system/notify.hpp"

namespace soctwin::bridge {

/// A file's state as one would write it.
std::optional<std::string> read_setting(const fs::path& path);

/// The only way in which the bridge changes a board. Each change is journalled, made and read back,
/// and is taken back when this object ends or a signal ends the process. One exists at a time.
class Settings {
public:
    Settings(fs::path root, Notify notify) : root_{std::move(root)}, notify_{std::move(notify)} {}
    ~Settings();
    Settings(const Settings&) = delete;
    Settings& operator=(const Settings&) = delete;

    /// Throws a RunError that names the file if the write is denied or does not take.
    void write(const fs::path& file, const std::string& value);

    /// Has a file restored to what it held at the first such call, although the kernel is the one that changes it.
    /// Does nothing if the file is no setting, or already has a change standing.
    void keep(const fs::path& file);
    /// How many changes stand.
    std::size_t count() const { return undos_.size(); }
    /// Takes back all but the first `kept` changes, newest first, so that limits never cross.
    /// Throws a RunError if one fails; the journal then keeps it.
    void restore(std::size_t kept = 0);
    /// Takes back what a killed bridge left. Returns the writes that this took.
    std::vector<Undo> recover();
    /// The same, with a word to the user if there was anything.
    void recover_and_tell();

private:
    void open_journal();
    void remember(const Undo& undo);
    void forget_last();
    void change(const Undo& undo, const std::string& value);
    std::string present_value(const fs::path& file);
    std::string users_ceiling(const fs::path& file);
    void write_and_confirm(const Undo& change);

    fs::path root_;
    Notify notify_;
    std::optional<Journal> journal_;
    std::vector<Undo> undos_;
    /// What was last written to each limit, since reading it may give a thermal cap instead.
    std::map<fs::path, std::string> limits_;
    std::map<fs::path, std::optional<std::string>> first_readings_;
};

}  // namespace soctwin::bridge
