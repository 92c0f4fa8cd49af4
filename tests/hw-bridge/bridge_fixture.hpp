#pragma once

#include <cstdlib>
#include <cstring>
#include <nlohmann/json.hpp>
#include <thread>

#include "common/child_process.hpp"
#include "common/text/strings.hpp"
#include "common/trace/capture.hpp"
#include "hw-bridge/system/sysfs.hpp"
#include "tests/support/support.hpp"

namespace soctwin::test {

using Json = nlohmann::json;
using Words = std::vector<std::string>;
using testing::HasSubstr;

inline Words operator+(Words first, const Words& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

/// Runs the bridge in a scratch folder, on two PoCL devices and no others.
class BridgeTest : public testing::Test {
protected:
    BridgeTest() {
        setenv("OCL_ICD_VENDORS", "/etc/OpenCL/vendors/pocl.icd", 1);
        setenv("POCL_DEVICES", "pthread basic", 1);
        setenv("POCL_MAX_PTHREAD_COUNT", "1", 1);
        setenv("POCL_CACHE_DIR", program("../pocl-cache").c_str(), 1);
        // One build of a kernel for all its work-group sizes and offsets halves the tests' time.
        setenv("POCL_WORK_GROUP_SPECIALIZATION", "0", 1);
    }

    Outcome bridge(const Words& words) const { return run(Words{program("soctwin-bridge")} + words, scratch.folder()); }
    Outcome soctwin(const Words& words) const { return run(Words{program("soctwin")} + words, scratch.folder()); }

    static Json parsed(const Outcome& outcome) {
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return Json::parse(outcome.out);
    }
    Json json_of(const Words& words) const { return parsed(bridge(words + Words{"--json"})); }

    static std::string fixture(const std::string& name) { return source_dir() / "tests/fixtures" / name; }

    /// Makes the folder "board", and returns the flags that point the bridge at it.
    Words fake_board(const std::string& kind) const {
        const Outcome outcome = run({fixture("fake-board.sh"), kind, scratch.path("board")});
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return {"--sysroot", scratch.path("board")};
    }
    std::string board_file(const std::string& name) const {
        return bridge::read_attribute(scratch.path("board/" + name)).value_or("absent");
    }
    /// Every file of the board, by path.
    std::map<std::string, std::string> board_files() const {
        std::map<std::string, std::string> files;
        for (const auto& entry : std::filesystem::recursive_directory_iterator{scratch.path("board")}) {
            if (entry.is_regular_file()) files[entry.path()] = bridge::read_attribute(entry.path()).value_or("");
        }
        return files;
    }

    template <typename Element>
    std::vector<Element> elements_of(const std::string& file) const {
        const std::string bytes = scratch.read(file);
        std::vector<Element> elements(bytes.size() / sizeof(Element));
        std::memcpy(elements.data(), bytes.data(), bytes.size());
        return elements;
    }

    Trace capture(const std::string& folder) const { return read_capture(scratch.path(folder)); }

    static bool eventually(const std::function<bool()>& holds) {
        for (int step = 0; step < 6000 && !holds(); ++step) std::this_thread::sleep_for(std::chrono::milliseconds{10});
        return holds();
    }

    const Scratch scratch;
};

}  // namespace soctwin::test
