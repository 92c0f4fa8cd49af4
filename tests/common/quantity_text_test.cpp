#include "common/text/quantity_text.hpp"

#include <clocale>
#include <cstdlib>

#include "common/text/expression.hpp"
#include "common/text/number_cells.hpp"
#include "tests/support/support.hpp"

namespace soctwin {
namespace {

using test::input_error_of;
using testing::HasSubstr;

TEST(QuantityText, EverySpellingOfAFrequencyIsTheSameDouble) {
    for (const char* text : {"1100 MHz", "1100MHz", "1.1 GHz", "1.1ghz", "1,1 GHz", "1100000 kHz", "1.1e9 Hz",
                             "1.1\u00a0GHz", " +1100 Mhz "}) {
        EXPECT_EQ(parse<Hertz>(text).value(), 1.1e9) << text;
    }
}

TEST(QuantityText, ReadsTemperaturesOnEachScale) {
    for (const char* text : {"75 °C", "75C", "75 ° C", "75℃", "75 degC", "75", "348.15 K", "167 F"}) {
        EXPECT_NEAR(parse<Celsius>(text).value(), 75, 1e-12) << text;
    }
    EXPECT_EQ(parse<Celsius>("\u221210 C").value(), -10);
    EXPECT_EQ(parse<Kelvin>("2 °C").value(), 2);
}

TEST(QuantityText, ReadsPrefixesAndPercentages) {
    EXPECT_EQ(parse_quantity("64%", Dimension::fraction), 0.64);
    EXPECT_EQ(parse_quantity("63.67 %", Dimension::fraction), 0.6367);
    EXPECT_EQ(parse<Seconds>("140 µs").value(), 140e-6);
    EXPECT_EQ(parse<Seconds>("2 min").value(), 120);
    EXPECT_EQ(parse<Bytes>("2 MiB").value(), 2097152);
    EXPECT_EQ(parse<BytesPerSecond>("13.2 GB/s").value(), 13.2e9);
    EXPECT_EQ(parse<Volts>("0,975 V").value(), 0.975);
    EXPECT_EQ(parse<Seconds>("0").value(), 0);
}

TEST(QuantityText, RefusesWhatItWouldHaveToGuess) {
    EXPECT_THAT(input_error_of([] { parse<Hertz>("1500"); }), HasSubstr("'1500' has no unit"));
    EXPECT_THAT(input_error_of([] { parse<Hertz>("1,500 MHz"); }), HasSubstr("thousands or decimals"));
    EXPECT_THAT(input_error_of([] { parse<Hertz>("1.5 V"); }), HasSubstr("(units: Hz, kHz, MHz, GHz)"));
    EXPECT_THAT(input_error_of([] { parse<BytesPerSecond>("8 Gb/s"); }), HasSubstr("is not a bandwidth"));
    for (const char* text : {"nan", ".nan", "inf W", "1e999 W", "", "1.2.3 W", "- W"}) {
        EXPECT_THAT(input_error_of([&] { parse<Watts>(text); }), HasSubstr(std::string{"'"} + text + "'"));
    }
}

TEST(QuantityText, WritesWithAFittingPrefix) {
    EXPECT_EQ(to_text(megahertz(1500), 3), "1500 MHz");
    EXPECT_EQ(to_text(Seconds{140e-6}), "140 us");
    EXPECT_EQ(to_text(Bytes{32768}), "32 KiB");
    EXPECT_EQ(to_text(Watts{}), "0 W");
    EXPECT_EQ(to_text(Celsius{-3.5}), "-3.5 C");
}

TEST(QuantityText, ALocaleWithDecimalCommasChangesNoNumber) {
    const test::Scratch scratch;
    test::run({"localedef", "-i", "de_DE", "-f", "ISO-8859-1", scratch.path("commas")});
    setenv("LOCPATH", scratch.folder().c_str(), 1);
    const bool has_commas = std::setlocale(LC_NUMERIC, "commas") != nullptr;
    unsetenv("LOCPATH");
    if (!has_commas) GTEST_SKIP() << "this system has no sources of locales";
    EXPECT_EQ(parse<Hertz>("1.5 GHz").value(), 1.5e9);
    EXPECT_EQ(evaluate("0.5*3", {}), 1.5);
    EXPECT_EQ(NumberCells{}.read("1.5"), 1.5);
    std::setlocale(LC_NUMERIC, "C");
}

TEST(Expression, FollowsTheUsualPrecedence) {
    const Variables sizes{{"n", 8}};
    EXPECT_EQ(evaluate("3*n + 1", sizes), 25);
    EXPECT_EQ(evaluate("2*n*(n - 1)/2", sizes), 56);
    EXPECT_EQ(evaluate("-n^2 - 1 - 1", sizes), -66);
    EXPECT_EQ(evaluate("2^3^2 / 4 / 2", sizes), 64);
}

TEST(Expression, NamesWhatIsWrong) {
    const Variables sizes{{"n", 8}};
    EXPECT_THAT(input_error_of([&] { evaluate("3*m", sizes); }), HasSubstr("no size is named 'm'"));
    EXPECT_THAT(input_error_of([&] { evaluate("n/0", sizes); }), HasSubstr("not a finite number"));
    EXPECT_THAT(input_error_of([&] { evaluate("(n", sizes); }), HasSubstr("')' is missing"));
    EXPECT_THAT(input_error_of([&] { evaluate("2n", sizes); }), HasSubstr("unexpected 'n'"));
    EXPECT_THAT(input_error_of([&] { evaluate(std::string(9999, '('), sizes); }), HasSubstr("longer than"));
}

}  // namespace
}  // namespace soctwin
