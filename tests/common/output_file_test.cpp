#include "common/files/output_file.hpp"

#include "common/error.hpp"
#include "common/files/file_kind.hpp"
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

TEST(OutputFile, ReplacesATaskGraphOnlyIfAFitWroteIt) {
    const test::Scratch scratch;
    const std::string fitted = scratch.write("fitted.yaml", "applications: {}\ncalibration: {}\n");
    EXPECT_NO_THROW(check_content(fitted, FileKind::workload));
    EXPECT_THROW(check_content(fitted, FileKind::platform), InputError);
    for (const char* text : {"applications: {}\n", "devices: {}\ncalibration: {}\n"})
        EXPECT_THROW(check_content(scratch.write("other.yaml", text), FileKind::workload), InputError) << text;
}

}  // namespace
}  // namespace soctwin
