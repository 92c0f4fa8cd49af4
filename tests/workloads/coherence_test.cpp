#include <fmt/core.h>

#include <map>
#include <set>

#include "common/yaml/load.hpp"
#include "common/yaml/reader.hpp"
#include "tests/support/properties.hpp"
#include "tests/support/support.hpp"
#include "workloads/coherence/footprint.hpp"

namespace soctwin::test {
namespace {

constexpr std::uint64_t buffer_ints = 4096;

/// Of the buffer x, for a kernel with that body on 8 x 6 work-items in groups of 4 x 2.
Footprint footprint_of_body(const std::string& body, const std::string& head = "", const std::string& options = "") {
    const Scratch scratch;
    const std::string source = scratch.write("k.cl", head +
                                                         "\n__kernel void k(__global int* x, int n) {\n"
                                                         "int i = get_global_id(0); int j = get_global_id(1);\n" +
                                                         body + "\n}\n");
    const yaml::Node document =
        yaml::parse(fmt::format("source: {}\noptions: '{}'\nbuffers: {{x: {{type: int, count: {}}}}}\n"
                                "launches: [{{kernel: k, global: [8, 6], local: [4, 2], args: [x, {{int: 8}}]}}]\n",
                                source, options, buffer_ints),
                    "test");
    return footprints_of(read_kernel_program(yaml::Value{document}), 0).at(0);
}

bool holds_int(const ByteRanges& ranges, int element) {
    const auto first = 4 * static_cast<std::uint64_t>(element);
    return (ByteRanges{{{first, first + 4}}} - ranges).empty();
}

struct Subscript {
    int constant = pick(600, 620);
    int along_i = pick(-3, 3);
    int along_j = 8 * pick(-3, 3);
    int along_k = pick(0, 2) * pick(0, 48);

    int at(int i, int j, int k) const { return constant + along_i * i + along_j * j + along_k * k; }
    std::string text() const {
        return fmt::format("x[{} + {} * i + j * n * {} + k * {}]", constant, along_i, along_j / 8, along_k);
    }
};

TEST(Footprint, CoversWhatEachWorkGroupTouchesAndCallsNoRaceDisjoint) {
    check_property([] {
        const Subscript written;
        const Subscript read = pick(0, 1) == 0 ? written : Subscript{};
        const int trips = pick(1, 3);
        const Footprint footprint = footprint_of_body(
            fmt::format("for (int k = 0; k < {}; ++k) {} = {} + 1;", trips, written.text(), read.text()));
        std::map<int, std::set<int>> writers;
        std::map<int, std::set<int>> users;
        for (int item = 0; item < 48; ++item) {
            const int i = item % 8;
            const int j = item / 8;
            const int group = i / 4 + 2 * (j / 2);
            const PartUse use = footprint.use_by({static_cast<std::uint64_t>(group), 1}, 1);
            for (int k = 0; k < trips; ++k) {
                RC_ASSERT(holds_int(use.written, written.at(i, j, k)) && holds_int(use.touched, read.at(i, j, k)));
                writers[written.at(i, j, k)].insert(group);
                users[written.at(i, j, k)].insert(group);
                users[read.at(i, j, k)].insert(group);
            }
        }
        for (const auto& entry : writers) RC_ASSERT(users[entry.first].size() == 1U || !footprint.is_disjoint());
    });
}

TEST(Footprint, OfPlainRowsIsExactAndDisjoint) {
    const Footprint footprint = footprint_of_body("if (i < n) x[j * n + i] += 1;");
    EXPECT_TRUE(footprint.is_disjoint());
    EXPECT_EQ(footprint.use_by({2, 2}, 1).written, (ByteRanges{{{4 * 16, 4 * 32}}}));
}

TEST(Footprint, IsTheWholeBufferWhereTheSourceCannotBeFollowed) {
    for (const char* body : {"x[x[i]] = 1;", "*(x + i + 900) = 1;", "__global int* p = x; p[900] = 1;", "x[i * j] = 1;",
                             "i += 900; x[j * n + i] = 1;", "x += 900; x[j * n + i] = 1;",
                             "for (int k = 0; k < 2; ++k) { k += 900; x[k] = 1; }", "vstore4(0, i, x);",
                             "#define i 900\nx[j * n + i] = 1;", "int* q = &i; *q = 900; x[j * n + i] = 1;"}) {
        const Footprint footprint = footprint_of_body(body);
        EXPECT_FALSE(footprint.is_disjoint()) << body;
        EXPECT_TRUE(holds_int(footprint.use_by({0, 1}, 1).written, 900)) << body;
    }
}

TEST(Footprint, TakesANameForWhatTheCompilerDoes) {
    const std::vector<std::array<const char*, 3>> writes_to_900{
        {"x[i + n * 112 + 4] = 1; }\n#define n 2\nvoid later() {", "", ""},
        {"x[i + 'd' + 800] = 1;", "", ""},
        {"x[i + LAST] = 1;", "", "-DW=1000 -DDELTA=100 -D LAST=W-DELTA"},
        {"x[i + 450] = 1;", "#define int long", ""},
        {"for (int r = 0; r < 2; ++r) x[i] += r; x[i + r] = 1;", "__constant int r = 900;", ""}};
    for (const auto& [body, head, options] : writes_to_900)
        EXPECT_TRUE(holds_int(footprint_of_body(body, head, options).use_by({0, 1}, 1).written, 900)) << body;
    EXPECT_TRUE(casts_to_writable("void k(const __global int* x) { ((__global int*)x)[0] = 1; }"));
    EXPECT_FALSE(casts_to_writable("void k(const __global int* x) { f((const __global int4*)x, (a * b)); }"));
}

/// Carries out the moves on real bytes, beside one array that every write reaches.
TEST(BufferCopies, GiveEachPartThePresentBytes) {
    check_property([] {
        constexpr int bytes = 24;
        std::vector<int> truth(bytes);
        std::vector<std::vector<int>> copies{truth, std::vector<int>(bytes, -1), std::vector<int>(bytes, -1)};
        BufferCopies state{bytes, copies.size()};
        const auto each_byte = [](const ByteRanges& ranges, const auto& visit) {
            for (const ByteRange range : ranges) {
                for (std::uint64_t at = range.first; at < range.end; ++at) visit(at);
            }
        };
        const auto some_range = [] {
            const int first = pick(0, bytes - 1);
            return ByteRanges{
                {{static_cast<std::uint64_t>(first), static_cast<std::uint64_t>(pick(first + 1, bytes))}}};
        };
        for (int launch = 1; launch < 6; ++launch) {
            std::vector<PartUse> parts(2);
            for (PartUse& part : parts) {
                const ByteRanges written = some_range();
                part = {static_cast<std::size_t>(pick(0, 2)), written | some_range(), written};
            }
            const Moves moves = state.launch(parts);
            for (const Transfer& move : moves.before)
                each_byte(move.ranges, [&](std::uint64_t at) { copies[move.to][at] = copies[move.from][at]; });
            const std::vector<int> saved = copies[0];
            for (const PartUse& part : parts)
                each_byte(part.touched, [&](std::uint64_t at) { RC_ASSERT(copies[part.copy][at] == truth[at]); });
            // Within what they may write, one part takes the even bytes and the other the odd ones.
            for (std::size_t i = 0; i < parts.size(); ++i) {
                each_byte(parts[i].written, [&](std::uint64_t at) {
                    if (at % 2 == i) truth[at] = copies[parts[i].copy][at] = launch;
                });
            }
            for (const Transfer& merge : moves.merges) {
                each_byte(merge.ranges, [&](std::uint64_t at) {
                    if (copies[merge.from][at] != saved[at]) copies[0][at] = copies[merge.from][at];
                });
            }
        }
    });
}

TEST(BufferCopies, MoveNothingTwiceAndNothingWithinOneCopy) {
    const ByteRanges low{{{0, 40}}};
    const ByteRanges high{{{40, 100}}};
    BufferCopies state{100, 2};
    const Moves shared = state.launch({{0, low | high, low}, {0, low | high, high}});
    EXPECT_TRUE(shared.before.empty() && shared.merges.empty());
    const std::vector<PartUse> apart{{0, low, low}, {1, high, high}};
    const Moves first = state.launch(apart);
    ASSERT_EQ(first.before.size(), 1);
    EXPECT_EQ(first.before[0].ranges, high);
    const Moves second = state.launch(apart);
    EXPECT_TRUE(second.before.empty() && second.merges.empty());
}

}  // namespace
}  // namespace soctwin::test
