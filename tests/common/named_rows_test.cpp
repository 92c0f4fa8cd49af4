#include "common/text/named_rows.hpp"

#include "tests/support/support.hpp"

namespace soctwin {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<double> column_b(const std::string& text) {
    NamedRows rows{text, "t.csv", {"a", "b"}};
    rows.require_header();
    std::vector<double> values;
    while (rows.next()) values.push_back(rows.number(rows.required_columns()[1]));
    return values;
}

std::string table_error(const std::string& text) {
    return test::input_error_of([&] { column_b(text); });
}

TEST(NamedRows, ReadsEachSavedFormAlike) {
    for (const char* text : {"a,b\nx,1.5\ny,1400\n", "\xEF\xBB\xBF\"A\",\"B\"\r\n\"x\",\"1.5\"\r\n\"y\",\"1400\"",
                             "sep=;\nb;a;\n1,5;x;\n;;\n1400;y;\n", "A title, 2024\n\na\tb\nx\t1,5\na\tb\ny\t1400\n",
                             "# note\n,a,b\n0,x,\"1,5\"\n# note, too\n1,y,1400\n", "a,b\nx,1.5\ny,\"1,400.0\"\n",
                             "a;b\n1.000.000;1,5\ny;1.400\n", "a;b\rx;1,5E+00\ry;1.400,00\r"}) {
        EXPECT_THAT(column_b(text), ElementsAre(1.5, 1400)) << text;
    }
}

TEST(NamedRows, TheOtherCellsDecideWhatAMarkMeans) {
    EXPECT_THAT(column_b("a;b\n0,5;1,400\n"), ElementsAre(1.4));
    EXPECT_THAT(column_b("a;b\n1,000.5;1,400\n"), ElementsAre(1400));
    EXPECT_THAT(table_error("a;b\n0.5;1,400\n"), HasSubstr("t.csv:2: '1,400'"));
    EXPECT_THAT(column_b("a;b\nx;1.400\n"), ElementsAre(1.4));
    EXPECT_THAT(table_error("a;b\nx;1,400\n"), HasSubstr("t.csv:2: '1,400' in column 'b' is not a number"));
    EXPECT_THAT(table_error("a;b\n0.5;0.5\n0,5;1,400\n"), HasSubstr("t.csv:3: '1,400'"));
}

TEST(NamedRows, RefusesRowsThatDoNotFitTheHeader) {
    EXPECT_THAT(table_error("a,b\nx,1,5\n"), HasSubstr("t.csv:2: the row has 3 cells for 2 columns"));
    EXPECT_THAT(table_error("a,b\nx\n"), HasSubstr("t.csv:2: the row has only 1 cells"));
    EXPECT_THAT(table_error("a,b,c\nx,1,2\ny,1"), HasSubstr("cut short"));
    EXPECT_THAT(table_error("a,b\n\"x,1\n"), HasSubstr("t.csv:2: a quotation mark"));
    EXPECT_THAT(table_error("a,b,B\nx,1,2\n"), HasSubstr("two columns are named 'B'"));
    EXPECT_THAT(table_error("b,a\n#N/A,x\n"), HasSubstr("t.csv:2: '#N/A'"));
    EXPECT_THAT(table_error("a,b\nx,0x10\n"), HasSubstr("not a number"));
    EXPECT_THAT(table_error("a,c\nx,1\n"), HasSubstr("the header must name the columns a, b"));
    EXPECT_THAT(table_error(std::string{"a\0,\0b\0\n\0", 8}), HasSubstr("saved as UTF-16"));
}

}  // namespace
}  // namespace soctwin
