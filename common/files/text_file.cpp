#include "common/files/text_file.hpp"

#include <fmt/core.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

#include "common/error.hpp"
#include "common/files/used_files.hpp"
#include "common/text/quantity_text.hpp"
#include "common/text/strings.hpp"

namespace soctwin {
namespace {

char32_t byte_at(const std::string& bytes, std::size_t index) { return static_cast<unsigned char>(bytes[index]); }

void append_utf8(std::string& text, char32_t code) {
    if (code < 0x80) {
        text += static_cast<char>(code);
        return;
    }
    const unsigned following = 1U + (code >= 0x800 ? 1U : 0U) + (code >= 0x10000 ? 1U : 0U);
    text += static_cast<char>((0xFF80U >> following) | (code >> (6 * following)));
    for (unsigned i = following; i-- > 0;) text += static_cast<char>(0x80U | ((code >> (6 * i)) & 0x3FU));
}

std::string from_utf16(const std::string& bytes, bool big_endian) {
    const auto unit_at = [&](std::size_t i) -> char32_t {
        return big_endian ? byte_at(bytes, i) << 8U | byte_at(bytes, i + 1)
                          : byte_at(bytes, i + 1) << 8U | byte_at(bytes, i);
    };
    std::string text;
    text.reserve(bytes.size() / 2);
    for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
        char32_t code = unit_at(i);
        if (code >= 0xD800 && code < 0xDC00 && i + 3 < bytes.size() && (unit_at(i + 2) & 0xFC00U) == 0xDC00) {
            i += 2;
            code = 0x10000 + ((code - 0xD800) << 10U) + (unit_at(i) - 0xDC00);
        } else if (code >= 0xD800 && code < 0xE000) {
            code = 0xFFFD;
        }
        append_utf8(text, code);
    }
    return text;
}

/// The length of the UTF-8 sequence at `index`, or 0 if there is none.
std::size_t utf8_length(const std::string& bytes, std::size_t index) {
    const char32_t first = byte_at(bytes, index);
    if (first < 0x80) return 1;
    if (first < 0xC2 || first > 0xF4) return 0;
    const std::size_t length = 2U + (first >= 0xE0 ? 1U : 0U) + (first >= 0xF0 ? 1U : 0U);
    for (std::size_t i = 1; i < length; ++i) {
        if (index + i >= bytes.size() || (byte_at(bytes, index + i) & 0xC0U) != 0x80) return 0;
    }
    return length;
}

bool starts_eight_ascii(const std::string& bytes, std::size_t index) {
    std::uint64_t eight = 0;
    if (index + sizeof eight > bytes.size()) return false;
    std::memcpy(&eight, bytes.data() + index, sizeof eight);
    return (eight & 0x8080808080808080U) == 0;
}

/// Takes each byte that is not UTF-8 as Latin-1, which is how Windows writes "°" and "µ".
std::string repair_utf8(std::string bytes) {
    std::string text;
    std::size_t copied = 0;
    for (std::size_t i = 0; i < bytes.size();) {
        if (starts_eight_ascii(bytes, i)) {
            i += 8;
            continue;
        }
        if (const std::size_t length = utf8_length(bytes, i); length > 0) {
            i += length;
            continue;
        }
        text.append(bytes, copied, i - copied);
        append_utf8(text, byte_at(bytes, i));
        copied = ++i;
    }
    if (copied == 0) return bytes;
    return text.append(bytes, copied);
}

void unify_line_ends(std::string& text) {
    std::size_t kept = text.find('\r');
    if (kept == std::string::npos) return;
    for (std::size_t i = kept; i < text.size(); ++i) {
        if (text[i] != '\r') {
            text[kept++] = text[i];
        } else if (text[i + 1] != '\n') {
            text[kept++] = '\n';
        }
    }
    text.resize(kept);
}

}  // namespace

std::string read_file(const std::filesystem::path& path, std::uint64_t most_bytes) {
    note_input(path);
    const Place place{printable(path.string())};
    const auto too_large = [&] {
        return InputError{place, fmt::format("the file is larger than the limit of {}; check that it is the right one",
                                             to_text(Bytes{static_cast<double>(most_bytes)}))};
    };
    std::error_code unknown_size;
    const std::uintmax_t size = std::filesystem::file_size(path, unknown_size);
    if (!unknown_size && size > most_bytes) throw too_large();

    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file{std::fopen(path.c_str(), "rb"), &std::fclose};
    if (!file) throw InputError{place, fmt::format("cannot open the file: {}", std::strerror(errno))};
    std::string bytes;
    if (!unknown_size) bytes.reserve(static_cast<std::size_t>(size));
    std::array<char, 1U << 16U> block;
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
        bytes.append(block.data(), count);
        if (bytes.size() > most_bytes) throw too_large();
    }
    if (std::ferror(file.get()) != 0) {
        throw InputError{place, fmt::format("cannot read the file: {}", std::strerror(errno))};
    }
    return bytes;
}

std::string decode_text(std::string bytes) {
    // Without a mark, UTF-16 shows in the zero halves of its first two characters.
    const auto halves_are_zero = [&](std::size_t half) {
        return bytes.size() >= 4 && bytes[half] == '\0' && bytes[half + 2] == '\0' && bytes[1 - half] != '\0';
    };
    std::string text;
    if (starts_with(bytes, "\xFF\xFE") || halves_are_zero(1)) {
        text = from_utf16(bytes, false);
    } else if (starts_with(bytes, "\xFE\xFF") || halves_are_zero(0)) {
        text = from_utf16(bytes, true);
    } else {
        text = repair_utf8(std::move(bytes));
    }
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    while (starts_with(text, byte_order_mark)) text.erase(0, byte_order_mark.size());
    unify_line_ends(text);
    return text;
}

}  // namespace soctwin
