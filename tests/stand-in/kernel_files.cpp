// Also in place of hw-bridge/system/attributes.cpp.

#include "tests/stand-in/kernel_files.hpp"

#include <cmath>
#include <csignal>
#include <fstream>
#include <random>
#include <sstream>

#include "common/text/strings.hpp"
#include "hw-bridge/system/attributes.hpp"
#include "hw-bridge/system/sysfs.hpp"
#include "tests/stand-in/options.hpp"
#include "tests/stand-in/scheduler.hpp"

namespace soctwin::stand_in {
namespace {

std::optional<std::string> plain_content(const fs::path& file) {
    const std::ifstream stream{file, std::ios::binary};
    if (!stream) return std::nullopt;
    std::ostringstream content;
    content << stream.rdbuf();
    return content.str();
}

KernelFiles& kernel_files() {
    static auto* const one = new KernelFiles;
    return *one;
}

/// Whether a driver is busy this time, as it is once in `period` times.
bool is_busy(unsigned period) {
    static std::mt19937 random{seed()};
    const bool is_it = random() % period == 0;
    if (is_it) errno = EBUSY;
    return is_it;
}

void count_step() {
    static double steps_left = number_variable("STAND_IN_KILL_STEP").value_or(-1);
    if (--steps_left == 0) std::raise(SIGKILL);
}

}  // namespace

std::string stored(const fs::path& file) { return std::string{trim(plain_content(file).value())}; }
double stored_number(const fs::path& file) { return std::stod(stored(file)); }
std::string whole_text(double number) { return std::to_string(std::llround(number)); }

int store(const fs::path& file, const std::string& text) {
    std::ofstream{file} << text << '\n';
    return 0;
}

KernelFiles::KernelFiles() : root_{root()}, version_{std::stoi(stored(root_ / "proc/sys/kernel/osrelease"))} {
    add_clock_files(*this);
    add_sensor_files(*this);
    add_fan_files(*this);
}

std::vector<fs::path> KernelFiles::find(const std::vector<std::string>& patterns) const {
    return bridge::find_paths(root_, patterns);
}

void KernelFiles::add(const fs::path& file, Attribute attribute) {
    if (fs::exists(file)) attributes_[fs::canonical(file)] = std::move(attribute);
}

void KernelFiles::add_timer(Seconds period, std::function<void()> tick) {
    timers_.push_back(every(period, std::move(tick)));
}

const Attribute* KernelFiles::at(const fs::path& file) {
    const auto [known, is_new] = known_.try_emplace(file.native());
    std::error_code absent;
    const auto found = is_new ? attributes_.find(fs::canonical(file, absent)) : attributes_.end();
    if (found != attributes_.end()) known->second = &found->second;
    return known->second;
}

}  // namespace soctwin::stand_in

namespace soctwin::bridge {

std::optional<std::string> read_bytes(const std::filesystem::path& path) {
    const stand_in::Attribute* attribute = stand_in::kernel_files().at(path);
    if (attribute == nullptr) return stand_in::plain_content(path);
    // Once the bridge has found them, sensors fail now and then.
    if (!attribute->store && stand_in::twin().time() > Seconds{1} && stand_in::is_busy(500)) return std::nullopt;
    return attribute->show() + "\n";
}

bool write_attribute(const char* path, const std::string& value) noexcept {
    const stand_in::Attribute* attribute = stand_in::kernel_files().at(path);
    if (stand_in::is_busy(20)) return false;
    stand_in::count_step();
    const int cause = attribute != nullptr && attribute->store ? attribute->store(std::string{trim(value)}) : EACCES;
    stand_in::count_step();
    errno = cause;
    return cause == 0;
}

}  // namespace soctwin::bridge
