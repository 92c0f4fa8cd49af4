#include "common/text/csv_reader.hpp"

#include "tests/support/support.hpp"

namespace soctwin {
namespace {

/// Each row as "LINE:cell|cell", followed by " stray" or " cut" where that holds.
std::vector<std::string> csv_rows(CsvReader reader) {
    std::vector<std::string> rows;
    while (reader.next()) {
        std::string row = std::to_string(reader.line());
        char mark = ':';
        for (const std::string_view cell : reader.cells()) {
            (row += mark) += cell;
            mark = '|';
        }
        rows.push_back(row + (reader.has_stray_quote() ? " stray" : "") + (reader.has_line_end() ? "" : " cut"));
    }
    return rows;
}

using testing::ElementsAre;

TEST(CsvReader, ReadsQuotedAndRaggedRows) {
    EXPECT_THAT(csv_rows({"a, b ,\" c,\"\"d\"\"\"\n1\n,,\n5\" disk,\"x,y\"\n", ','}),
                ElementsAre("1:a|b| c,\"d\"", "2:1", "3:||", "4:5\" disk|x,y"));
    EXPECT_THAT(csv_rows({"1,5;2\n", ';'}), ElementsAre("1:1,5|2"));
    EXPECT_THAT(csv_rows({"\ta\t\tb c\n", '\t', 7}), ElementsAre("7:|a||b c"));
    EXPECT_THAT(csv_rows({"", ','}), ElementsAre());
}

TEST(CsvReader, CountsLinesOfEveryKind) {
    for (const std::string end : {"\n", "\r\n", "\r"}) {
        const std::string text = "\xEF\xBB\xBF\"a\",b" + end + end + "\"x" + end + "y\",2" + end + "3,4" + end;
        EXPECT_THAT(csv_rows({text, ','}), ElementsAre("1:a|b", "3:x\ny|2", "5:3|4"));
    }
}

TEST(CsvReader, TellsATornLastLine) {
    EXPECT_THAT(csv_rows({"1,2\n3,4", ','}), ElementsAre("1:1|2", "2:3|4 cut"));
    EXPECT_THAT(csv_rows({"1,2\n3,\"a", ','}), ElementsAre("1:1|2", "2:3|\"a stray cut"));
}

TEST(CsvReader, AStrayQuoteSwallowsNoRows) {
    EXPECT_THAT(csv_rows({"1,\"a,b\n2,c\n3,\"d\"\n", ','}), ElementsAre("1:1|\"a|b stray", "2:2|c", "3:3|d"));
    std::string text = "0,\"a\n";
    for (int i = 0; i < 1000; ++i) text += "1,b\n";
    text += "2,c\"\n";
    EXPECT_EQ(csv_rows({text, ','}).size(), 1002U);
}

TEST(CsvReader, AQuoteInACommentOpensNoCell) {
    CsvReader reader{"# a,\"b\n1,2\"\nrest", ','};
    reader.skip_lines_if([](std::string_view line) { return line.front() == '#'; });
    ASSERT_TRUE(reader.next());
    EXPECT_EQ(reader.row(), "1,2\"");
    EXPECT_EQ(reader.rest(), "rest");
    EXPECT_EQ(reader.next_line(), 3);
}

}  // namespace
}  // namespace soctwin
