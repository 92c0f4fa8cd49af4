#include <fstream>
#include <sstream>

#include "common/text/strings.hpp"
#include "tests/profiler/profile_fixture.hpp"

namespace soctwin::test {
namespace {

std::string text_of(const std::string& path) {
    std::ostringstream text;
    text << std::ifstream{source_dir() / path}.rdbuf();
    return text.str();
}

TEST_F(Profiling, TheWalkthroughLeadsFromSourceToASplitAndClocks) {
    const std::string page = text_of("docs/tutorials/your-kernel.md");
    EXPECT_THAT(page, testing::HasSubstr(text_of("configs/examples/sharpen.yaml")));
    std::filesystem::create_directory_symlink(source_dir() / "configs", scratch.path("configs"));
    std::vector<nlohmann::json> answers;
    for (const std::string& line : split(page.substr(0, page.find("```sh hardware")), '\n')) {
        if (!starts_with(line, "soctwin ")) continue;
        SCOPED_TRACE(line);
        answers.push_back(json_of(soctwin(split(line.substr(line.find(' ') + 1) + " --json", ' '))));
    }
    ASSERT_EQ(answers.size(), 7U);
    EXPECT_EQ(answers[6]["work_groups"][0]["local"].size(), 2U);
    EXPECT_NEAR(answers[0]["launches"][0]["stores"], 1020 * 1020, 5000);
    EXPECT_EQ(answers[1]["trust"]["basis"], "source");
    const nlohmann::json& fastest = answers[4]["best"];
    EXPECT_LE(fastest["time_s"], std::min(answers[1]["time_s"], answers[2]["time_s"]));
    EXPECT_GT(fastest["split"]["gpu"], 0);
    EXPECT_LE(answers[5]["best"]["energy_j"], fastest["energy_j"]);
}

}  // namespace
}  // namespace soctwin::test
