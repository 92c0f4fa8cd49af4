#include "common/yaml/recorded_events.hpp"

#include "common/yaml/emit.hpp"
#include "common/yaml/load.hpp"
#include "tests/support/support.hpp"

namespace soctwin::yaml {
namespace {

TEST(RecordedEvents, GiveTheParsersTreeAndOnlyForTheSameText) {
    const std::string text = "a: &one {b: [1, ~, 'x y']}\nc: *one\nd: {fitted: 2 W, source: here}\n";
    const Node parsed = parse(text, "f");
    std::string records = record_events("other: 1\n") + record_events(text);
    use_recorded_events(records);
    const Node replayed = parse(text, "f");
    EXPECT_EQ(emit(replayed), emit(parsed));
    EXPECT_EQ(find_path(replayed, "a.b.2")->place.text(), "f:1:20");
    EXPECT_EQ(text_at(parse("other: 2\n", "f"), "other"), "2");
    // A changed record shows that it is the record that is read.
    records.replace(records.find("x y"), 3, "x z");
    EXPECT_EQ(text_at(parse(text, "f"), "c.b.2"), "x z");
    use_recorded_events({});
}

}  // namespace
}  // namespace soctwin::yaml
