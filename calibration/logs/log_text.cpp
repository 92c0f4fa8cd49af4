#include "calibration/logs/log_text.hpp"

#include <fmt/core.h>
#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>
#include <unicode/ucsdet.h>

#include <algorithm>
#include <array>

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

/// ICU is certain of Unicode from a mark or a few characters. It tells code pages apart by the words of a language,
/// which a log lacks, and then takes the micro sign for another letter.
std::string encoding_of(std::string_view bytes) {
    constexpr std::int32_t certain = 100;
    const std::string_view start = bytes.substr(0, 64);
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUCharsetDetectorPointer detector{ucsdet_open(&status)};
    ucsdet_setText(detector.getAlias(), start.data(), static_cast<std::int32_t>(start.size()), &status);
    const UCharsetMatch* match = ucsdet_detect(detector.getAlias(), &status);
    const bool is_certain = match != nullptr && ucsdet_getConfidence(match, &status) == certain;
    return is_certain && starts_with(ucsdet_getName(match, &status), "UTF") ? ucsdet_getName(match, &status) : "UTF-8";
}

/// ICU calls this with bytes that are not Unicode. They are decoded alone, so line noise spoils no other character.
void decode_stray_bytes(const void* code_page, UConverterToUnicodeArgs* output, const char* bytes, std::int32_t count,
                        UConverterCallbackReason reason, UErrorCode* status) {
    if (reason > UCNV_IRREGULAR) return;
    *status = U_ZERO_ERROR;
    std::array<UChar, 32> letters{};
    count = ucnv_toUChars(static_cast<const icu::LocalUConverterPointer*>(code_page)->getAlias(), letters.data(),
                          letters.size(), bytes, count, status);
    ucnv_cbToUWriteUChars(output, letters.data(), count, 0, status);
}

std::string to_utf8(std::string_view bytes, const std::string& encoding) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUConverterPointer from{ucnv_open(encoding.c_str(), &status)};
    const icu::LocalUConverterPointer code_page{ucnv_open("windows-1252", &status)};
    ucnv_setToUCallBack(from.getAlias(), decode_stray_bytes, &code_page, nullptr, nullptr, &status);
    std::string text;
    // The first call tells the length if this room is too small.
    std::size_t length = bytes.size() + bytes.size() / 16 + 1;
    while (length > text.size() && (U_SUCCESS(status) != 0 || status == U_BUFFER_OVERFLOW_ERROR)) {
        status = U_ZERO_ERROR;
        text.resize(length);
        length = static_cast<std::size_t>(ucnv_toAlgorithmic(UCNV_UTF8, from.getAlias(), text.data(),
                                                             static_cast<std::int32_t>(length), bytes.data(),
                                                             static_cast<std::int32_t>(bytes.size()), &status));
    }
    text.resize(U_SUCCESS(status) != 0 ? length : 0);
    return text;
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
    const std::string encoding = encoding_of(bytes);
    std::string text = to_utf8(bytes, encoding);
    if (is_binary(encoding == "UTF-8" ? bytes : text)) {
        throw InputError{place, "this is not a text log: it is a binary file; save or export its data as CSV"};
    }
    refuse_garbled_signs(text, place);
    // A power cut leaves zeros at the end of a file, and DOS programs a Ctrl-Z.
    text.erase(text.find_last_not_of(std::string_view{"\0\x1A", 2}) + 1);
    return text;
}

}  // namespace soctwin::logs
