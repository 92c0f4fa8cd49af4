#include "common/files/used_files.hpp"

#include <mutex>
#include <set>
#include <vector>

#include "common/error.hpp"
#include "common/text/strings.hpp"

namespace soctwin {
namespace {

namespace fs = std::filesystem;

/// Linux's own limit, which ends a loop of links.
constexpr int most_links = 40;

struct Output {
    fs::path typed;
    fs::path resolved;
    InPlace in_place;
};

struct Record {
    std::mutex mutex;
    std::set<fs::path> inputs;
    std::vector<Output> outputs;
    std::function<void(const fs::path&)> listener;
};

Record& record() {
    static Record only;
    return only;
}

/// Hard links, bind mounts and file systems that ignore case give one file several canonical paths.
bool is_same_file(const fs::path& a, const fs::path& b) {
    std::error_code absent;
    return a == b || fs::equivalent(a, b, absent);
}

void refuse_if_same(const Output& output, const fs::path& input) {
    if (output.in_place == InPlace::yes || !is_same_file(output.resolved, input)) return;
    throw InputError{Place{printable(output.typed.string())}, "this is also an input; give the output another name"};
}

}  // namespace

fs::path resolve_links(const fs::path& path) {
    std::error_code error;
    fs::path resolved = fs::absolute(path, error);
    // weakly_canonical does not follow a link whose target is yet to be made.
    for (int links = 0; links < most_links && fs::is_symlink(resolved, error); ++links) {
        resolved = resolved.parent_path() / fs::read_symlink(resolved, error);
    }
    const fs::path folder = fs::canonical(resolved.parent_path(), error);
    return error ? resolved : folder / resolved.filename();
}

InputListener::InputListener(std::function<void(const fs::path&)> hear) { record().listener = std::move(hear); }

InputListener::~InputListener() { record().listener = nullptr; }

void note_input(const fs::path& path) {
    if (record().listener) record().listener(path);
    if (std::error_code absent; !fs::is_regular_file(path, absent)) return;
    const fs::path resolved = resolve_links(path);
    const std::lock_guard lock{record().mutex};
    for (const Output& output : record().outputs) refuse_if_same(output, resolved);
    record().inputs.insert(resolved);
}

void note_output(const fs::path& path, InPlace in_place) {
    const Output output{path, resolve_links(path), in_place};
    const std::lock_guard lock{record().mutex};
    for (const fs::path& input : record().inputs) refuse_if_same(output, input);
    for (const Output& other : record().outputs) {
        if (!is_same_file(other.resolved, output.resolved)) continue;
        throw InputError{Place{printable(path.string())}, "another output goes to this file; give each its own"};
    }
    record().outputs.push_back(output);
}

}  // namespace soctwin
