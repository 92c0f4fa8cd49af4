#include "common/files/archive.hpp"

#include <sstream>

#include "common/error.hpp"
#include "tests/support/support.hpp"

namespace soctwin {
namespace {

std::string packed(const std::vector<std::pair<std::string, std::string>>& files) {
    std::ostringstream stream;
    ArchiveWriter writer{stream};
    for (const auto& [name, content] : files) writer.add_text(name, content);
    writer.finish();
    return stream.str();
}

bool unpack(const std::string& bytes, const std::string& folder) {
    std::istringstream stream{bytes};
    return unpack_archive(stream, folder);
}

TEST(Archive, CarriesAnyNameAndContentPastALoginGreeting) {
    const test::Scratch scratch;
    const std::vector<std::pair<std::string, std::string>> files{
        {"it's $(a); \"b\"\n", std::string{"\0\r\n\xFF", 4}},
        {std::string(200, 'd') + "/größe \xE9/" + std::string(200, 'f'), std::string(200'001, 'x')},
        {"empty", ""}};
    ASSERT_TRUE(unpack("Welcome\n$ " + packed(files) + "Goodbye\n", scratch.path("out")));
    for (const auto& [name, content] : files) EXPECT_EQ(scratch.read("out/" + name), content);
}

TEST(Archive, TheSystemsTarReadsItAndItsLinksAreRefused) {
    const test::Scratch scratch;
    const std::string bytes = packed({{"a/b", "text"}});
    const std::string opening = bytes.substr(0, bytes.find('\n') + 1);
    const std::string tar = scratch.write("x.tar", bytes.substr(opening.size()));
    EXPECT_EQ(test::run({"tar", "-xOf", tar, "a/b"}).out, "text");

    std::filesystem::create_directory_symlink("..", scratch.path("link"));
    ASSERT_EQ(test::run({"tar", "-cf", tar, "-C", scratch.path(""), "link"}).status, 0);
    EXPECT_THROW(unpack(opening + scratch.read("x.tar"), scratch.path("out")), RunError);
}

TEST(Archive, OneThatLacksAnyOfItsFilesIsNotWhole) {
    const test::Scratch scratch;
    const std::string bytes = packed({{"a", std::string(512, 'a')}, {"b", "b"}, {"c", ""}});
    constexpr std::size_t end_mark_bytes = 1024;
    for (std::size_t kept = 0; kept <= bytes.size() - end_mark_bytes; ++kept) {
        EXPECT_FALSE(unpack(bytes.substr(0, kept), scratch.path("out"))) << kept;
    }
    std::ostringstream unfinished;
    ArchiveWriter{unfinished}.add_text("a", std::string(100'000, 'a'));
    EXPECT_FALSE(unpack(unfinished.str(), scratch.path("out")));
}

TEST(Archive, RefusesNamesThatLeadOutOfTheFolderAndOtherReleases) {
    const test::Scratch scratch;
    for (const std::string& name : {std::string{"../x"}, std::string{"a/../../x"}, scratch.path("x")}) {
        EXPECT_THROW(unpack(packed({{name, "1"}}), scratch.path("out")), RunError) << name;
        EXPECT_FALSE(std::filesystem::exists(scratch.path("x")));
    }
    EXPECT_THROW(unpack("soctwin-archive 1\n0 0\n", scratch.path("out")), RunError);
}

}  // namespace
}  // namespace soctwin
