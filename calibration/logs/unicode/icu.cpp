#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>
#include <unicode/ucsdet.h>

#include <array>

#include "calibration/logs/unicode/decode.hpp"

namespace soctwin::logs {
namespace {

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
    return is_certain && std::string_view{ucsdet_getName(match, &status)}.substr(0, 3) == "UTF"
               ? ucsdet_getName(match, &status)
               : "UTF-8";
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

}  // namespace

extern "C" Decode soctwin_decode;

bool soctwin_decode(std::string_view bytes, std::string& text) {
    const std::string encoding = encoding_of(bytes);
    text = to_utf8(bytes, encoding);
    return encoding == "UTF-8";
}

}  // namespace soctwin::logs
