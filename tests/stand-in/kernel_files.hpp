#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/units.hpp"

namespace soctwin::stand_in {

namespace fs = std::filesystem;

/// A file that a driver answers for.
struct Attribute {
    std::function<std::string()> show;
    /// Returns 0 or an errno. Absent for a file that cannot be written.
    std::function<int(const std::string&)> store = {};
};

/// The drivers of one board. A file that none answers for is read and written as it is.
class KernelFiles {
public:
    KernelFiles();

    /// 3, 4 or 6.
    int version() const { return version_; }
    std::vector<fs::path> find(const std::vector<std::string>& patterns) const;
    /// Does nothing if the board lacks the file.
    void add(const fs::path& file, Attribute attribute);
    void add_timer(Seconds period, std::function<void()> tick);
    const Attribute* at(const fs::path& file);

private:
    fs::path root_;
    int version_;
    std::map<fs::path, Attribute> attributes_;
    /// By the paths that the bridge has used.
    std::map<std::string, const Attribute*> known_;
    std::vector<std::shared_ptr<void>> timers_;
};

// The plain file, which keeps a setting from one process to the next.
std::string stored(const fs::path& file);
double stored_number(const fs::path& file);
int store(const fs::path& file, const std::string& text);
std::string whole_text(double number);

void add_clock_files(KernelFiles& files);
void add_sensor_files(KernelFiles& files);
void add_fan_files(KernelFiles& files);

}  // namespace soctwin::stand_in
