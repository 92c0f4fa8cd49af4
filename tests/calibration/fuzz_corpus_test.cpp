#include <fstream>

#include "tests/fuzz/parsers.hpp"
#include "tests/support/support.hpp"

namespace soctwin::test {
namespace {

TEST(FuzzCorpus, EverySeedAndEarlierFindIsReadOrRefused) {
    for (const std::string& parser : fuzzed_parsers()) {
        int inputs = 0;
        for (const auto& entry : std::filesystem::directory_iterator{source_dir() / "tests/fuzz/corpus" / parser}) {
            std::ifstream file{entry.path(), std::ios::binary};
            const std::string bytes{std::istreambuf_iterator<char>{file}, {}};
            EXPECT_NO_THROW(feed_parser(parser, bytes, Scratch{}.folder())) << entry.path();
            ++inputs;
        }
        EXPECT_GT(inputs, 0) << parser;
    }
}

}  // namespace
}  // namespace soctwin::test
