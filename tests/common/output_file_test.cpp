#include "common/files/output_file.hpp"

#include "tests/support/support.hpp"

namespace soctwin {
namespace {

std::ptrdiff_t files_in(const test::Scratch& scratch) {
    return std::distance(std::filesystem::directory_iterator{scratch.folder()}, {});
}

TEST(OutputFile, AnAbandonedDraftLeavesTheEarlierFileAndNothingElse) {
    const test::Scratch scratch;
    OutputFile{scratch.write("out.txt", "earlier")}.write("half");
    EXPECT_EQ(scratch.read("out.txt"), "earlier");
    EXPECT_EQ(files_in(scratch), 1);
}

TEST(OutputFile, WritesThroughALink) {
    const test::Scratch scratch;
    std::filesystem::create_symlink(scratch.write("real.txt", "earlier"), scratch.path("link.txt"));
    write_file(scratch.path("link.txt"), "new");
    EXPECT_EQ(scratch.read("real.txt"), "new");
    EXPECT_EQ(files_in(scratch), 2);
}

TEST(OutputFile, RefusesAFolderAndAMissingOne) {
    const test::Scratch scratch;
    EXPECT_THAT(test::input_error_of([&] { write_file(scratch.folder(), ""); }), testing::HasSubstr("plain file"));
    EXPECT_THAT(test::input_error_of([&] { write_file(scratch.path("no/out.txt"), ""); }),
                testing::HasSubstr("choose an existing folder"));
}

}  // namespace
}  // namespace soctwin
