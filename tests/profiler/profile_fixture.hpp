#pragma once

#include <nlohmann/json.hpp>

#include "tests/support/support.hpp"

namespace soctwin::test {

/// Runs `soctwin profile` on kernels written to a scratch folder. Skipped in a build without Oclgrind.
class Profiling : public testing::Test {
protected:
    void SetUp() override {
        if (!std::filesystem::exists(program("soctwin-profiler"))) GTEST_SKIP() << "this build has no Oclgrind";
    }

    /// A kernel named k, on float buffers a and b and an int buffer c of n elements each.
    Outcome attempt(const std::string& body, const std::string& range,
                    const std::vector<std::string>& flags = {}) const {
        scratch.write("k.cl",
                      "__kernel void k(__global float* a, __global float* b, __global int* c, int n) {\n"
                      "    const int i = get_global_id(0);\n" +
                          body + "\n}\n");
        scratch.write("k.yaml",
                      "source: k.cl\nbuffers:\n  a: {type: float, count: 65536, init: random}\n"
                      "  b: {type: float, count: 65536}\n  c: {type: int, count: 65536, init: random}\n"
                      "launches:\n  - {kernel: k, " +
                          range + ", args: [a, b, c, {int: 65536}]}\n");
        std::vector<std::string> words{"profile", "k.yaml", "-o", "out.yaml", "--json"};
        words.insert(words.end(), flags.begin(), flags.end());
        return soctwin(words);
    }

    nlohmann::json launch_of(const std::string& body, const std::string& range,
                             std::vector<std::string> flags = {}) const {
        if (flags.empty()) flags = {"--budget", "200000"};
        return json_of(attempt(body, range, flags)).at("launches").at(0);
    }

    Outcome soctwin(std::vector<std::string> words) const {
        words.insert(words.begin(), program("soctwin"));
        return run(words, scratch.folder());
    }

    static nlohmann::json json_of(const Outcome& outcome) {
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return nlohmann::json::parse(outcome.out);
    }

    Scratch scratch;
};

}  // namespace soctwin::test
