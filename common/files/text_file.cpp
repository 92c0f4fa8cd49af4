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

std::string read_text_file(const std::filesystem::path& path, std::uint64_t most_bytes) {
    std::string bytes = read_file(path, most_bytes);
    refuse_utf16(bytes, Place{printable(path.string())});
    return with_plain_lines(std::move(bytes));
}

}  // namespace soctwin
