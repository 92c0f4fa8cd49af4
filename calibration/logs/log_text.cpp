#include "calibration/logs/log_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "calibration/logs/unicode/decode.hpp"
#include "common/files/companion.hpp"
#include "common/text/strings.hpp"

namespace soctwin::logs {
namespace {

struct BinaryKind {
    std::string_view signature;
    const char* name;
    const char* remedy;
};

constexpr std::array<BinaryKind, 7> binary_kinds{{
    {"MATLAB 5.0 MAT", "a binary MATLAB file", "save its data as CSV"},
    {"MATLAB 7.3 MAT", "a binary MATLAB file", "save its data as CSV"},
    {"PK\x03\x04", "a ZIP archive or a workbook", "unpack an archive first, and save a workbook as CSV"},
    {"\xD0\xCF\x11\xE0", "a workbook", "save it as CSV"},
    {"\x1F\x8B", "compressed with gzip", "unpack it first"},
    {"\x17\x08\x44tracing", "a binary trace", "save what 'trace-cmd report' prints"},
    {"PERFILE2", "a binary file of perf", "save what 'perf stat -I' prints"},
}};

/// A text may hold a stray control character, and the zeros that a power cut leaves at its end.
bool is_binary(std::string_view text) {
    constexpr std::size_t examined_bytes = 4096;
    constexpr std::size_t bytes_per_stray = 25;
    text = text.substr(0, examined_bytes);
    text = text.substr(0, text.find_last_not_of('\0') + 1);
    const auto is_control = [](unsigned char code) { return code < '\t' || (code > '\r' && code < 0x1A); };
    const auto count = static_cast<std::size_t>(std::count_if(text.begin(), text.end(), is_control));
    return count > 1 && count * bytes_per_stray > text.size();
}

/// A program that took UTF-8 for Windows-1252 leaves a letter before each sign, which hides the unit.
void refuse_garbled_signs(std::string_view text, const Place& place) {
    for (const std::string_view sign : {"°", "µ"}) {
        const std::size_t at = text.find("Â" + std::string{sign});
        if (at == std::string_view::npos) continue;
        throw InputError{Place{place.name, 1 + static_cast<int>(std::count(text.begin(), text.begin() + at, '\n'))},
                         fmt::format("'Â{0}' is a '{0}' that was opened in the wrong encoding and saved again; replace "
                                     "each 'Â{0}' with '{0}'",
                                     sign)};
    }
}

}  // namespace

std::string decode_log(std::string_view bytes, const Place& place) {
    for (const BinaryKind& kind : binary_kinds) {
        if (!starts_with(bytes, kind.signature)) continue;
        throw InputError{place, fmt::format("this is not a text log: it is {}; {}", kind.name, kind.remedy)};
    }
    static auto* const decode =
        reinterpret_cast<Decode*>(load_companion("libsoctwin-icu.so", decode_name, "libicu-dev"));
    std::string text;
    if (const bool is_narrow = decode(bytes, text); is_binary(is_narrow ? bytes : text)) {
        throw InputError{place, "this is not a text log: it is a binary file; save or export its data as CSV"};
    }
    refuse_garbled_signs(text, place);
    // A power cut leaves zeros at the end of a file, and DOS programs a Ctrl-Z.
    text.erase(text.find_last_not_of(std::string_view{"\0\x1A", 2}) + 1);
    return text;
}

}  // namespace soctwin::logs
