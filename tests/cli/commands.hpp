#pragma once

#include <nlohmann/json.hpp>

#include "tests/support/support.hpp"

namespace soctwin::test {

/// Runs the built program in a folder of its own.
class CommandTest : public testing::Test {
protected:
    Outcome soctwin(std::vector<std::string> words) const {
        words.insert(words.begin(), program("soctwin"));
        return run(words, scratch.folder());
    }

    nlohmann::json json_of(std::vector<std::string> words, int status = 0) const {
        words.emplace_back("--json");
        const Outcome outcome = soctwin(words);
        EXPECT_EQ(outcome.status, status) << outcome.err;
        return nlohmann::json::parse(outcome.out);
    }

    /// What a command says about input that it must refuse.
    std::string refusal_of(const std::vector<std::string>& words) const {
        const Outcome outcome = soctwin(words);
        EXPECT_EQ(outcome.status, 2) << outcome.err;
        EXPECT_EQ(outcome.out, "");
        return outcome.err;
    }

    static std::string fixture(const std::string& name) { return (source_dir() / "tests/fixtures" / name).string(); }

    const Scratch scratch;
};

}  // namespace soctwin::test
