#include "common/text/utf8.hpp"

#include <fmt/core.h>

#include <locale>

#include "common/text/strings.hpp"

namespace soctwin {

bool is_utf16(std::string_view bytes) {
    if (starts_with(bytes, "\xFF\xFE") || starts_with(bytes, "\xFE\xFF")) return true;
    const auto is_zero = [&](std::size_t i) { return bytes[i] == '\0'; };
    return bytes.size() >= 4 && is_zero(0) != is_zero(1) && is_zero(0) == is_zero(2) && is_zero(1) == is_zero(3);
}

void refuse_utf16(std::string_view bytes, const Place& place) {
    if (!is_utf16(bytes)) return;
    throw InputError{place, "the file is saved as UTF-16; save it as UTF-8, or convert it: iconv -f UTF-16 -t UTF-8"};
}

void require_utf8(std::string_view text, const Place& place) {
    if (text.empty()) return;
    static const auto& utf8 = std::use_facet<std::codecvt<char32_t, char, std::mbstate_t>>(std::locale::classic());
    std::mbstate_t state{};
    const auto valid =
        static_cast<std::size_t>(utf8.length(state, text.data(), text.data() + text.size(), text.size()));
    if (valid == text.size()) return;
    throw InputError{place, fmt::format("the byte 0x{:02X} is not UTF-8, so the file may be saved as Latin-1 or "
                                        "Windows-1252; save it as UTF-8, or convert it: iconv -f WINDOWS-1252 -t UTF-8",
                                        static_cast<unsigned char>(text[valid]))};
}

std::string with_plain_lines(std::string text) {
    text.erase(0, text.size() - without_byte_order_marks(text).size());
    return replace_all(replace_all(std::move(text), "\r\n", "\n"), "\r", "\n");
}

}  // namespace soctwin
