#include "common/yaml/emit.hpp"
#include "common/yaml/load.hpp"
#include "common/yaml/reader.hpp"
#include "tests/support/support.hpp"

namespace soctwin::yaml {
namespace {

using test::input_error_of;
using testing::HasSubstr;

std::string parse_error(const std::string& text) {
    return input_error_of([&] { parse(text, "f.yaml"); });
}

std::string as_utf16(const std::string& ascii, bool big_endian) {
    std::string bytes = big_endian ? "\xFE\xFF" : "\xFF\xFE";
    for (const char letter : ascii) bytes += big_endian ? std::string{'\0', letter} : std::string{letter, '\0'};
    return bytes;
}

TEST(Yaml, AFileSavedOnWindowsReadsLikeACleanOne) {
    const test::Scratch scratch;
    const std::string windows = "a: 1\r\nb:\r\n  - x\r\n";
    for (const std::string& bytes :
         {windows, "\xEF\xBB\xBF" + windows, as_utf16(windows, false), as_utf16(windows, true),
          std::string{"---\na: 1\nb: [x]\n...\n"}, std::string{"a: 1\rb: [x]\r"}}) {
        EXPECT_EQ(emit_line(load(scratch.write("f.yaml", bytes))), "{a: 1, b: [x]}");
    }
    const std::string degrees{
        "\xFF\xFE"
        "t\0:\0 \0\xB0\0",
        10};
    EXPECT_EQ(load(scratch.write("f.yaml", degrees)).find("t")->text, "°");
}

TEST(Yaml, Latin1IsRefusedInAValueAndHarmlessInAComment) {
    const test::Scratch scratch;
    EXPECT_EQ(emit_line(load(scratch.write("f.yaml", "# 75 \xB0\na: 1  # \xB5s\nb: 2\n"))), "{a: 1, b: 2}");
    for (const char* line : {"t: 75 \xB0", "\xB0: 1", "t: {assumed: 1, source: \xB0}", "t: [1, '\xB0']"}) {
        const std::string error = input_error_of([&] { load(scratch.write("f.yaml", std::string{"a: 1\n"} + line)); });
        EXPECT_THAT(error, HasSubstr("f.yaml:2:"));
        EXPECT_THAT(error, HasSubstr("0xB0 is not UTF-8, so the file may be saved as Latin-1"));
    }
}

TEST(Yaml, AnUnknownKeyIsNamedWithItsPlaceAndTheNearestValidOne) {
    const Node tree = parse("devices:\n  big:\n    frequncy: 1\n", "soc.yaml");
    const Value big{*find_path(tree, "devices.big"), "devices.big"};
    EXPECT_EQ(input_error_of([&] {
                  big.fields({"cores", "frequency"});
              }),
              "soc.yaml:3:5: unknown key 'frequncy' in devices.big; did you mean 'frequency'? Valid: cores, frequency");
}

TEST(Yaml, AValueOutOfRangeIsNamedWithTheRange) {
    const Node tree = parse("delay: -3 ms\ncount: 2.5\n", "f.yaml");
    const Fields fields = Value{tree}.fields({"delay", "count", "name"});
    EXPECT_EQ(input_error_of([&] {
                  fields.required("delay").quantity<Seconds>({0, 10});
              }),
              "f.yaml:1:8: delay: '-3 ms' is out of range; it must be at least 0 s and at most 10 s");
    EXPECT_THAT(input_error_of([&] { fields.required("count").whole(1, 8); }),
                HasSubstr("'2.5' is not a whole number"));
    EXPECT_THAT(input_error_of([&] { fields.required("name"); }), HasSubstr("the key 'name' is missing"));
}

TEST(Yaml, RefusesMalformedDocuments) {
    EXPECT_EQ(parse_error("a: 1\nb: 2\na: 3\n"), "f.yaml:3:1: the key 'a' appears twice; keep one");
    EXPECT_THAT(parse_error("a: [1, 2\nb: 3\n"), HasSubstr("not valid YAML"));
    EXPECT_THAT(parse_error("a: 1\n---\na: 2\n"), HasSubstr("a second YAML document"));
    EXPECT_THAT(parse_error(", a"), HasSubstr("not valid YAML"));
    EXPECT_THAT(parse_error("a: &x [*x]"), HasSubstr("an alias cannot refer to what contains it"));
    EXPECT_THAT(parse_error(std::string{"a: \0", 4}), HasSubstr("binary data"));
}

TEST(Yaml, RefusesPastEachLimit) {
    EXPECT_THAT(parse_error("a: " + std::string(40, '[') + std::string(40, ']')), HasSubstr("limit of 32"));
    EXPECT_THAT(parse_error(std::string(100'000, '[')), HasSubstr("limit of 32"));
    std::string bomb = "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n";
    for (int level = 1; level < 12; ++level) {
        bomb += "a" + std::to_string(level) + ": &a" + std::to_string(level) + " [";
        for (int i = 0; i < 10; ++i) bomb += "*a" + std::to_string(level - 1) + (i < 9 ? ", " : "]\n");
    }
    EXPECT_THAT(parse_error(bomb), HasSubstr("limit of 50000 values"));
    const test::Scratch scratch;
    const std::string large = scratch.write("large.yaml", std::string(largest_file_bytes + 1, '#'));
    EXPECT_THAT(input_error_of([&] { load(large); }), HasSubstr("limit of 1 MiB"));
}

TEST(Yaml, ExtendsMergesMapsReplacesListsAndRemovesNulls) {
    const test::Scratch scratch;
    scratch.write("lib/base.yaml", "description: base\nm: {a: 1, b: 2, c: 3}\nl: [1, 2]\n");
    scratch.write("lib/os.yaml", "m: {b: 20}\n");
    const Node tree = load_extended(
        scratch.write("top.yaml", "extends: [lib/base.yaml, lib/os.yaml]\nm: {c: ~}\nl: [9]\n"), platform_folder);
    EXPECT_EQ(emit_line(tree), "{m: {a: 1, b: 20}, l: [9]}");
    EXPECT_EQ(find_path(tree, "m.b")->place.text(), scratch.path("lib/os.yaml") + ":1:8");
}

TEST(Yaml, AnExtendsCycleIsNamed) {
    const test::Scratch scratch;
    const std::string a = scratch.write("a.yaml", "extends: b.yaml\n");
    const std::string b = scratch.write("b.yaml", "extends: a.yaml\n");
    EXPECT_THAT(input_error_of([&] { load_extended(a, platform_folder); }),
                HasSubstr(b + ":1:10: 'extends' forms a cycle: " + a + " -> " + b + " -> " + a));
}

TEST(Yaml, ProvenanceStaysWithItsValueThroughWritingAndReading) {
    const Node tree = parse(emit(parse("r: {fitted: 3 K/W, error: 0.1 K/W, source: 'a, b'}\n"
                                       "l: {published: [1, 2]}\nplain: 'null'\n",
                                       "f.yaml")),
                            "g.yaml");
    const Node& r = *tree.find("r");
    EXPECT_EQ(r.text, "3 K/W");
    EXPECT_EQ(r.provenance.origin, Origin::fitted);
    EXPECT_EQ(r.provenance.error, "0.1 K/W");
    EXPECT_EQ(r.provenance.source, "a, b");
    EXPECT_EQ(find_path(tree, "l.1")->provenance.origin, Origin::published);
    EXPECT_EQ(tree.find("plain")->text, "null");
}

TEST(Yaml, RewritingOneValueKeepsTheRestOfTheFile) {
    const std::string before = "# 25 °C\nn: {c: {assumed: 1 J/K, source: \"a } b\"}, p: 2}  # kept\n";
    EXPECT_EQ(rewrite_value(before, "f.yaml", "n.c", Node::scalar("3 J/K", {Origin::fitted})),
              "# 25 °C\nn: {c: {fitted: 3 J/K}, p: 2}  # kept\n");
}

TEST(Yaml, SetReachesIntoListsAndAddsMaps) {
    Node tree = parse("l: [{a: 1}]\n", "f.yaml");
    set_path(tree, "l.0.a", Node::scalar("2"));
    set_path(tree, "x.y", Node::scalar("3"));
    EXPECT_EQ(emit_line(tree), "{l: [{a: 2}], x: {y: 3}}");
    EXPECT_THAT(input_error_of([&] { set_path(tree, "l.1.a", Node::scalar("2")); }), HasSubstr("it has no item '1'"));
}

}  // namespace
}  // namespace soctwin::yaml
