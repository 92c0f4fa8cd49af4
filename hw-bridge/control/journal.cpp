#include "hw-bridge/control/journal.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <cerrno>
#include <cstring>

#include "common/error.hpp"
#include "common/text/strings.hpp"

namespace soctwin::bridge {
namespace {

constexpr const char* journal_name = "soctwin-bridge.journal";
/// For root, for a user whom udev lets set the clocks, for Android, and for a copy of a board's files.
constexpr std::initializer_list<const char*> journal_folders{"run", "tmp", "data/local/tmp", "."};

fs::path journal_path(const fs::path& root) {
    if (const auto left = find_journal(root)) return *left;
    for (const char* folder : journal_folders) {
        if (access((root / folder).c_str(), W_OK) == 0) return (root / folder / journal_name).lexically_normal();
    }
    return root / "run" / journal_name;
}

std::string line_of(const Undo& undo) { return fmt::format("{}\t{}\t;\n", undo.file.string(), undo.value); }

constexpr std::string_view boot_mark = "boot\t";

/// The first line of a journal that is begun now; empty if the kernel does not name its boot.
std::string present_boot_line(const fs::path& root) {
    const std::string id = read_attribute(root / "proc/sys/kernel/random/boot_id").value_or("");
    return id.empty() ? "" : fmt::format("{}{}\n", boot_mark, id);
}

/// Empty if the journal names no boot.
std::string boot_line_in(const fs::path& journal) {
    const std::string text = read_attribute(journal).value_or("");
    return starts_with(text, boot_mark) ? text.substr(0, text.find('\n')) + "\n" : "";
}

[[noreturn]] void fail(const fs::path& path, const std::string& problem) {
    throw RunError{fmt::format("cannot use the journal {}: {}", printable(path.string()), problem)};
}

}  // namespace

std::optional<fs::path> find_journal(const fs::path& root) {
    for (const char* folder : journal_folders) {
        if (is_present(root / folder / journal_name)) return (root / folder / journal_name).lexically_normal();
    }
    return std::nullopt;
}

Journal::Journal(const fs::path& root)
    : path_{journal_path(root)},
      boot_line_{present_boot_line(root)},
      file_{open(path_.c_str(), O_RDWR | O_CREAT | O_APPEND | O_NOFOLLOW | O_CLOEXEC, S_IRUSR | S_IWUSR)} {
    if (!file_.is_open()) fail(path_, fmt::format("{}; run as root", std::strerror(errno)));
    // Anyone may leave a file in /tmp, and we would write what it says.
    struct stat status {};
    if (fstat(file_.get(), &status) != 0 || status.st_uid != geteuid()) {
        fail(path_, "it is another user's; run 'soctwin-bridge restore' as that user, or delete it");
    }
    if (flock(file_.get(), LOCK_EX | LOCK_NB) != 0)
        fail(path_, "another soctwin-bridge is using the board; let it end first");
    // Some folders outlast a boot, which has reset all that the journal lists.
    const std::string written = boot_line_in(path_);
    if (!written.empty() && !boot_line_.empty() && written != boot_line_) keep_only({});
}

Journal::~Journal() {
    if (lseek(file_.get(), 0, SEEK_END) == 0) unlink(path_.c_str());
}

std::vector<Undo> Journal::entries() const {
    std::vector<Undo> entries;
    for (const std::string& line : split(read_attribute(path_).value_or(""), '\n')) {
        // A line without its final mark was cut short, before its change was made.
        const std::vector<std::string> cells = split(line, '\t');
        if (cells.size() == 3 && cells[2] == ";") entries.push_back({cells[0], cells[1]});
    }
    return entries;
}

void Journal::append(const Undo& undo) const {
    const std::string line = (lseek(file_.get(), 0, SEEK_END) == 0 ? boot_line_ : "") + line_of(undo);
    if (write(file_.get(), line.data(), line.size()) != static_cast<ssize_t>(line.size()))
        fail(path_, std::strerror(errno));
}

void Journal::keep_only(const std::vector<Undo>& entries) const {
    std::size_t bytes = entries.empty() ? 0 : boot_line_in(path_).size();
    for (const Undo& undo : entries) bytes += line_of(undo).size();
    if (ftruncate(file_.get(), static_cast<off_t>(bytes)) != 0) fail(path_, std::strerror(errno));
}

}  // namespace soctwin::bridge
