#include "tests/fuzz/parsers.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <map>

#include "common/files/bundle.hpp"
#include "common/files/used_files.hpp"
#include "tests/fuzz/targets.hpp"

namespace soctwin::test {
namespace {

namespace fs = std::filesystem;

using Target = void (*)(const std::string& bytes, const fs::path& scratch);

const std::map<std::string, Target>& targets() {
    static const std::map<std::string, Target> all{
        {"campaign", feed_campaign},
        {"capture", feed_capture},
        {"device-tree", feed_device_tree},
        {"floorplan", feed_floorplan},
        {"kernel", feed_kernel},
        {"log", feed_log},
        {"log-format", feed_log_format},
        {"network", feed_network},
        {"quantity", [](const std::string& bytes, const fs::path& /*scratch*/) { feed_quantities(bytes); }},
        {"recording", feed_recording},
        {"scenario", feed_scenario},
        {"tables", feed_tables}};
    return all;
}

bool lies_in(const fs::path& path, const fs::path& folder) {
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

/// Refuses an input that names a file outside the scratch folder and the bundle, before anything opens it.
void fence(const fs::path& named, const fs::path& scratch) {
    static const fs::path bundle = fs::canonical(bundle_root());
    std::error_code absent;
    const fs::path path = fs::canonical(named, absent);
    if (absent || fs::is_directory(path, absent)) return;
    if (!lies_in(path, scratch) && !lies_in(path, bundle / "configs") && !lies_in(path, bundle / "workloads"))
        throw InputError{path.string() + " lies outside the scratch folder and the bundle"};
}

}  // namespace

void require(bool holds, const std::string& promise) {
    if (!holds) throw std::logic_error{"broken promise: " + promise};
}

void show_refusal(const std::exception& refusal) {
    static const bool is_wanted = std::getenv("FUZZ_SHOW_REFUSALS") != nullptr;
    if (is_wanted) std::fprintf(stderr, "refused: %s\n", refusal.what());
}

std::vector<std::string> parts_of(const std::string& bytes, std::size_t count) {
    std::vector<std::string> parts;
    for (std::size_t start = 0; parts.size() < count;) {
        const std::size_t end =
            parts.size() + 1 == count ? bytes.size() : std::min(bytes.find('\f', start), bytes.size());
        parts.push_back(bytes.substr(start, end - start));
        start = std::min(end + 1, bytes.size());
    }
    return parts;
}

void write_files(const std::string& bytes, const fs::path& folder, const std::vector<std::string>& names) {
    const std::vector<std::string> parts = parts_of(bytes, names.size());
    for (std::size_t i = 0; i < names.size(); ++i) std::ofstream{folder / names[i], std::ios::binary} << parts[i];
}

std::vector<std::string> fuzzed_parsers() {
    std::vector<std::string> names;
    for (const auto& [name, target] : targets()) names.push_back(name);
    return names;
}

void feed_parser(const std::string& parser, const std::string& bytes, const fs::path& scratch) {
    require(targets().count(parser) > 0, "a known parser");
    const fs::path folder = fs::canonical(scratch);
    const InputListener listener{[&](const fs::path& named) { fence(named, folder); }};
    targets().at(parser)(bytes, folder);
}

}  // namespace soctwin::test
