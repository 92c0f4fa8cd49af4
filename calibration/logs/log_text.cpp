#include "calibration/logs/log_text.hpp"

#include <fmt/core.h>
#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>

#include <algorithm>
#include <array>
#include <limits>

#include "common/text/strings.hpp"

namespace soctwin::logs {
namespace {

/// ICU's detection reads all that it is given, once for each encoding.
constexpr std::size_t detected_bytes = std::size_t{1} << 16U;
/// ICU's confidence in an encoding that the bytes merely do not contradict.
constexpr std::int32_t no_evidence = 10;
/// A zero byte or two give any binary file more than that as UTF-16, whereas a text reaches 100.
constexpr std::int32_t wide_text_evidence = 50;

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

std::int32_t icu_length(std::size_t size) {
    return static_cast<std::int32_t>(std::min<std::size_t>(size, std::numeric_limits<std::int32_t>::max()));
}

/// ICU tells the code pages apart by the words of a language, which a log lacks, so only its Unicode matches count.
std::string encoding_of(std::string_view bytes) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUCharsetDetectorPointer detector{ucsdet_open(&status)};
    ucsdet_setText(detector.getAlias(), bytes.data(), icu_length(std::min(bytes.size(), detected_bytes)), &status);
    std::int32_t count = 0;
    const UCharsetMatch** matches = ucsdet_detectAll(detector.getAlias(), &count, &status);
    for (std::int32_t i = 0; i < count && ucsdet_getConfidence(matches[i], &status) > no_evidence; ++i) {
        std::string name = ucsdet_getName(matches[i], &status);
        const bool is_wide = starts_with(name, "UTF") && ucsdet_getConfidence(matches[i], &status) > wide_text_evidence;
        if (name == "UTF-8" || is_wide) return name;
    }
    return "windows-1252";
}

}  // namespace

std::string decode_log(std::string_view bytes, const Place& place) {
    for (const BinaryKind& kind : binary_kinds) {
        if (!starts_with(bytes, kind.signature)) continue;
        throw InputError{place, fmt::format("this is not a text log: it is {}; {}", kind.name, kind.remedy)};
    }
    const std::string encoding = encoding_of(bytes);
    std::string text;
    UErrorCode status = U_ZERO_ERROR;
    // The first call tells the length if this room is too small.
    std::size_t length = bytes.size() + bytes.size() / 16 + 1;
    do {
        status = U_ZERO_ERROR;
        text.resize(length);
        length = static_cast<std::size_t>(ucnv_convert("UTF-8", encoding.c_str(), text.data(), icu_length(length),
                                                       bytes.data(), icu_length(bytes.size()), &status));
    } while (status == U_BUFFER_OVERFLOW_ERROR && length > text.size());
    text.resize(std::min(length, text.size()));
    if (U_FAILURE(status) != 0 || is_binary(starts_with(encoding, "UTF") ? text : bytes)) {
        throw InputError{place, "this is not a text log: it is a binary file; save or export its data as CSV"};
    }
    return text;
}

}  // namespace soctwin::logs
